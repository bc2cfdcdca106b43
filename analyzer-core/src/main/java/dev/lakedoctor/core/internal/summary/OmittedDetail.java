package dev.lakedoctor.core.internal.summary;

import dev.lakedoctor.core.facts.run.Coverage;
import dev.lakedoctor.core.facts.run.OmittedWork;
import dev.lakedoctor.core.text.Words;
import java.util.List;

/** Says what the reader left out of a very long run, other than micro-batches. */
public final class OmittedDetail {
    private OmittedDetail() {}

    /** One phrase that follows "omits", or none. */
    public static List<String> phrases(Coverage coverage) {
        OmittedWork work = coverage.omittedWork();
        return work == null
                ? List.of()
                : List.of("the detail of " + Words.count(coverage.omittedQueries(), "SQL execution") + " and "
                        + Words.count(coverage.omittedJobs(), "job") + ", which took at most "
                        + Words.duration(work.longestMs())
                        + " each and include " + Words.count(work.failures(), "failure") + " and "
                        + Words.count(work.writes(), "SQL write"));
    }
}
