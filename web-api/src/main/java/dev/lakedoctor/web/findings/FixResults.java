package dev.lakedoctor.web.findings;

import java.util.Optional;

/** Says whether something was done about a tracked finding, and what came of it. */
public interface FixResults {
    Optional<FixResult> of(TrackedFinding finding);
}
