package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.text.Words;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A run's name without what changes from run to run. A number stays unless it is marked as a run's, or reads as a time
 * near the run's start: a tenant's or an account's id tells two jobs apart.
 */
final class JobNames {
    /** Raised with every change to the rules here, so that stored runs are named again. */
    static final int REVISION = 2;

    private static final String TIME = "([T _-]*([01]\\d|2[0-3])([:_.-]?[0-5]\\d){0,2}([.,]\\d+|(?<=\\d{6})\\d{3})?"
            + "( ?(Z|UTC|[+-]\\d\\d:?\\d\\d))?)?(?!\\d)";
    private static final String DATE =
            "(?<!\\d)(19|20)\\d\\d" + "([-_/.](0?[1-9]|1[0-2])([-_/.]\\d\\d?)?|(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01]))";
    private static final String KUBERNETES = "[bcdfghj-np-tv-xz24-9]";
    private static final Pattern RUN_ID = Pattern.compile(String.join(
            "|",
            StepNames.UUID,
            // Airflow's run id, which may end in random characters, and has lost its colons if it has been a label.
            "(scheduled|manual|backfill|(data|as)set_triggered)(__|-+)\\d{4}-\\d\\d-\\d\\d[Tt][\\d:.+-]*\\dZ?(?!\\p{Alnum})"
                    + "(_(?=[a-z]*[A-Z\\d])\\p{Alnum}{8}(?!\\p{Alnum}))?",
            // Glue's run id, and YARN's application id.
            "jr_\\p{XDigit}{32,}([-_]attempt[-_]\\d+)?",
            "application_\\d{13}_\\d+",
            // A word of hexadecimal digits. Letters and then a number are a name, unless as long as a usual random id.
            "(?<!\\p{Alnum})(?=\\p{XDigit}*\\d)(?=\\d*[a-fA-F])"
                    + "((?![a-fA-F]+\\d+(?!\\p{Alnum}))\\p{XDigit}{6,}|\\p{XDigit}{8}|\\p{XDigit}{16,})(?!\\p{Alnum})",
            StepNames.MIXED_WORD,
            // The five characters that Kubernetes generates, which hold no vowel.
            "(?<=-)(?!https|html5|xhtml|rdbms|mssql|pgsql|[a-z]?\\d{4,})" + KUBERNETES + "{5}(?=(-driver)?$)",
            // The eight that Airflow adds to a pod's name, unless they read as s3export or csv2json do.
            "(?<=-)(?=[a-z\\d]{0,6}([a-z]\\d+[a-z]|\\d[a-z]+\\d))"
                    + "(?![a-z\\d]{0,6}(s3|ec2|k8s|[a-z]2[a-z]{2}|v\\d))[a-z\\d]{8}(?=(-driver)?$)"));

    /** Applied in turn, so that a date after the word "run" is not taken for the run's number. */
    private static final List<Pattern> CHANGING = List.of(
            RUN_ID,
            Pattern.compile(String.join("|", DATE + TIME, StepNames.DAY_FIRST + TIME, StepNames.MONTH_FIRST)),
            Pattern.compile(String.join(
                    "|",
                    "\\d\\d?:\\d\\d(:\\d\\d)?",
                    "(?<=#)\\d{1,5}(?!\\d)",
                    "(?<=(?<!\\p{Alpha})(?i:run|batch|attempt|try|execution)([-_ ]?(?i:id))?[-_ =:]?)\\d+")));

    private static final Pattern NUMBER = Pattern.compile("(\\d{4,})(\\.\\d+|" + TIME + ")");

    /** A backfill names a run for a time long before it. */
    private static final Duration LONGEST_BEFORE = Duration.ofDays(400);

    /** Few ids of eight digits or less could be told from a time in a longer period. */
    private static final Duration SHORTLY_BEFORE = Duration.ofDays(40);

    private static final Duration LONGEST_AFTER = Duration.ofDays(2);

    private JobNames() {}

    static String of(String runName, Instant started) {
        String name = Words.clip(runName, StepNames.LONGEST);
        for (Pattern changing : CHANGING) {
            name = changing.matcher(name).replaceAll("\0");
        }
        name = NUMBER.matcher(name).replaceAll(number -> isTime(number.group(1), started) ? "\0" : "$0");
        return StepNames.closeGaps(name);
    }

    private static boolean isTime(String digits, Instant started) {
        return switch (digits.length()) {
            case 4 -> isDay(digits + "0101", "uuuuMMdd", started, LONGEST_BEFORE);
            case 6 ->
                isDay(digits + "01", "uuuuMMdd", started, LONGEST_BEFORE)
                        || isDay(digits, "uuMMdd", started, SHORTLY_BEFORE);
            // A Kubernetes CronJob counts minutes since the epoch.
            case 8 ->
                isNear(Instant.ofEpochSecond(60 * Long.parseLong(digits)), started, LONGEST_AFTER)
                        || isDay(digits, "ddMMuuuu", started, LONGEST_BEFORE)
                        || isDay(digits, "MMdduuuu", started, LONGEST_BEFORE);
            // Seconds since the epoch, or their thousandths, millionths or billionths.
            case 10, 13, 16, 19 ->
                isNear(Instant.ofEpochSecond(Long.parseLong(digits.substring(0, 10))), started, LONGEST_BEFORE);
            default -> false;
        };
    }

    private static boolean isDay(String digits, String layout, Instant started, Duration before) {
        try {
            LocalDate day = LocalDate.parse(
                    digits, DateTimeFormatter.ofPattern(layout).withResolverStyle(ResolverStyle.STRICT));
            return isNear(day.atStartOfDay().toInstant(ZoneOffset.UTC), started, before);
        } catch (DateTimeException noDay) {
            return false;
        }
    }

    private static boolean isNear(Instant time, Instant started, Duration before) {
        return time.isAfter(started.minus(before)) && time.isBefore(started.plus(LONGEST_AFTER));
    }
}
