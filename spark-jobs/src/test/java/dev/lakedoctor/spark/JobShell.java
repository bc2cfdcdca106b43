package dev.lakedoctor.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/**
 * Runs under spark-submit, and takes the jar's commands and SQL from stdin, one on each line with tabs between arguments.
 * Starting Spark once for all of them is what keeps the tests short.
 */
public final class JobShell {
    static final String DONE = "#done";
    static final String SQL = "sql";

    private JobShell() {}

    public static void main(String[] arguments) throws Exception {
        Class<?> main = Thread.currentThread().getContextClassLoader().loadClass(arguments[0]);
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            String[] words = line.split("\t", -1);
            if (words[0].equals(SQL)) {
                query(List.of(words).subList(1, words.length));
            } else {
                main.getMethod("main", String[].class).invoke(null, (Object) words);
            }
            System.out.println(DONE);
        }
    }

    private static void query(List<String> statements) throws IOException {
        try (SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.eventLog.enabled", false)
                .getOrCreate()) {
            for (String statement : statements) {
                for (String row : spark.sql(statement).toJSON().collectAsList()) {
                    System.out.write((row + "\n").getBytes(UTF_8));
                }
            }
        }
    }
}
