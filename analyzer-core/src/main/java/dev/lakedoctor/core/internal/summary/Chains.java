package dev.lakedoctor.core.internal.summary;

import dev.lakedoctor.core.report.Finding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The root causes of a report's findings. */
final class Chains {
    private final Map<String, String> roots = new HashMap<>();

    /** A cause comes before what it causes. */
    Chains(List<Finding> findings) {
        for (Finding finding : findings) {
            roots.put(finding.key(), roots.getOrDefault(finding.causedBy(), finding.key()));
        }
    }

    /** The key of the finding's root cause, which may be its own. */
    String root(Finding finding) {
        return roots.getOrDefault(finding.key(), finding.key());
    }
}
