package dev.lakedoctor.core.internal.masking;

/** The names of files and folders as facts hold them and reports show them. */
public final class SourceNames {
    private SourceNames() {}

    /** Masked, and never empty: the top folder of an upload has no name of its own. */
    public static String shown(String source) {
        return source.isEmpty() ? "the upload" : Secrets.mask(source);
    }
}
