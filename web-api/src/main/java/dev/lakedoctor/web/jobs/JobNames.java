package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.text.Words;
import java.util.regex.Pattern;

/** A job's name is its runs' name without what changes from run to run. Short numbers stay: v2 and shard-3 are names. */
final class JobNames {
    private static final int LONGEST = 300;
    private static final String TIME = "([T _-]+\\d\\d([:_.-]?\\d\\d){0,2}([.,]\\d+)?( ?(Z|UTC|[+-]\\d\\d:?\\d\\d))?)?";
    private static final String MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}";
    private static final Pattern CHANGING = Pattern.compile(String.join(
            "|",
            "\\p{XDigit}{8}([-_]\\p{XDigit}{4}){3}[-_]\\p{XDigit}{12}",
            // A word of hexadecimal digits, or a long one in which letters and digits keep changing places.
            "(?<!\\p{Alnum})(?=\\p{XDigit}*\\d)(?=\\d*[a-fA-F])\\p{XDigit}{6,}(?!\\p{Alnum})",
            "(?<!\\d)(19|20)\\d\\d([-_/.]\\d\\d?([-_/.]\\d\\d?)?|\\d{4})" + TIME + "(?!\\d)",
            "(?<!\\p{Alnum})(?=\\p{Alnum}{10})(?=\\p{Alpha}*(\\d+\\p{Alpha}+){3})\\p{Alnum}+",
            "(?<!\\d)\\d\\d?[-_/.](\\d\\d?|" + MONTH + ")[-_/.](19|20)\\d\\d" + TIME + "(?!\\d)",
            "(?<!\\p{Alpha})" + MONTH + " \\d\\d?,? (19|20)\\d\\d",
            "\\d\\d?:\\d\\d(:\\d\\d)?",
            "(?<=#|\\b(?i:run|id|batch|attempt|try)[-_ =:]|_(?i:run|id|batch|attempt|try)[-_=])\\d+",
            "\\d{4,}"));
    private static final String GAP = "[\\s_.:/#@=,-]*";

    private JobNames() {}

    static String of(String runName) {
        String name = CHANGING.matcher(Words.clip(runName, LONGEST))
                .replaceAll("\0")
                .replaceAll("[(\\[](" + GAP + "\0)++" + GAP + "[)\\]]", "\0")
                .replaceAll("(" + GAP + "\0)++", "")
                .replaceAll("^" + GAP + "|" + GAP + "$", "");
        return name.isEmpty() ? "(unnamed)" : name;
    }
}
