package dev.lakedoctor.web.jobs;

import org.jspecify.annotations.Nullable;

/**
 * The names of a run, which decide its job.
 *
 * @param name its application's
 * @param givenName the value of the Spark property that names it, if one does
 * @param shortName the same for all the runs of a job, unless the job was merged
 */
record RunName(String name, @Nullable String givenName, String shortName) {
    boolean contains(String text) {
        return name.contains(text) || shortName.contains(text) || (givenName != null && givenName.contains(text));
    }
}
