package dev.lakedoctor.core.report;

import dev.lakedoctor.core.text.Labelled;
import java.util.List;

/**
 * A table's workload, and whether each choice in its design fits that.
 *
 * @param workload which writes it goes by, as a sentence
 * @param figures those that the table's history shows
 */
public record DesignSummary(String workload, List<Measurement> figures, List<Choice> choices) {
    /** The check whose detail and measurements describe the workload. */
    public static final String WORKLOAD_CHECK = "design/workload";

    /**
     * One choice, such as the table's type.
     *
     * @param check the name of the check that judged it, which is also the id of its advice
     * @param detail why, in sentences
     * @param findings the keys of the findings that show it not to fit
     */
    public record Choice(String name, String check, Fit fit, String detail, List<String> findings) {}

    /** The answer for one choice. */
    public enum Fit implements Labelled {
        FITS,
        DOES_NOT_FIT,
        CANNOT_BE_TOLD
    }
}
