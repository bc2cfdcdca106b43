package dev.lakedoctor.core.evidence;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Turns one kind of evidence into facts. It recognises its kind by content, since users rename files.
 *
 * <p>Found through {@link java.util.ServiceLoader}. Building one and asking what it claims must load no heavy library:
 * diagnosing a trace does not pay for Hadoop.
 */
public interface Reader {
    /** What it reads, for "lakedoctor reads ..." in a refusal: "a Spark event log". */
    String accepts();

    /** Readers are asked in rising order, and the first claim wins. Those with the surest signs go first. */
    int order();

    /**
     * Whether this folder is one piece of evidence, such as a table. Nothing inside it is then offered to others.
     *
     * @param children only the first of them and the {@link #metadataFolder}, where a folder has that and very many
     */
    default boolean claimsFolder(Source folder, List<Source> children) throws IOException {
        return false;
    }

    /** The name of a folder that marks the one around it as this reader's, whatever else that holds. */
    default Optional<String> metadataFolder() {
        return Optional.empty();
    }

    /** Whether it reads a folder that no reader claims, and that a catalog names as a table. */
    default boolean claimsCatalogTable() {
        return false;
    }

    default boolean claimsFile(Source file, FileHead sample) throws IOException {
        return false;
    }

    /**
     * Reads all that it claimed in one analysis, together, since several files can be parts of one log. It tells the
     * intake of each source, as read or as unreadable; one bad source must not stop the rest.
     *
     * @throws BadInputException if the evidence as a whole cannot be used, such as logs of several applications
     */
    void read(List<Source> claimed, FactsCollector collector);
}
