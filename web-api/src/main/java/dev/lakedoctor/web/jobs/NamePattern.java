package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.text.Words;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * An operator's rule for naming jobs.
 *
 * @param pattern must match the whole of a run's name
 * @param name the job's, in which {@code $1} stands for the pattern's first group
 */
record NamePattern(Pattern pattern, @DefaultValue("$1") String name) {
    private static final Pattern GROUP = Pattern.compile("\\$(\\d)");

    NamePattern {
        if (pattern == null) {
            throw new BadInputException("Each of lakedoctor.jobs.name-patterns needs a pattern.");
        }
        int groups = pattern.matcher("").groupCount();
        if (GROUP.matcher(name).results().anyMatch(group -> Integer.parseInt(group.group(1)) > groups)) {
            throw new BadInputException("The job name '" + name + "' refers to a group that the pattern '" + pattern
                    + "' does not have. Put the part to keep in parentheses, or give a name.");
        }
    }

    Optional<String> nameOf(String runName) {
        Matcher run = pattern.matcher(runName);
        if (!run.matches()) {
            return Optional.empty();
        }
        String named = GROUP.matcher(name)
                .replaceAll(group -> Matcher.quoteReplacement(
                        Objects.requireNonNullElse(run.group(Integer.parseInt(group.group(1))), "")));
        return Optional.of(Words.clip(named.strip(), StepNames.LONGEST)).filter(job -> !job.isEmpty());
    }
}
