package dev.lakedoctor.spark.launch;

import java.util.function.ToIntFunction;

/** What {@code spark-submit} starts. This package is all that Spark's class path sees of lakedoctor. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        @SuppressWarnings("unchecked")
        ToIntFunction<String[]> jobs = (ToIntFunction<String[]>) JobClassLoader.get()
                .loadClass("dev.lakedoctor.spark.Jobs")
                .getConstructor()
                .newInstance();
        int status = jobs.applyAsInt(arguments);
        // YARN takes any call of exit in cluster mode for a failure.
        if (status != 0) {
            System.exit(status);
        }
    }
}
