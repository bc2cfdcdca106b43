package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.text.Words;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * The name or path of a table without dates, ids and long numbers, so that a job's writes to it are the same step in
 * every run. Stored steps hold these names, so the rules cannot change.
 */
final class StepNames {
    static final int LONGEST = 300;
    private static final String TIME = "([T _-]+\\d\\d([:_.-]?\\d\\d){0,2}([.,]\\d+)?( ?(Z|UTC|[+-]\\d\\d:?\\d\\d))?)?";
    private static final String MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}";
    static final String UUID = "\\p{XDigit}{8}([-_]\\p{XDigit}{4}){3}[-_]\\p{XDigit}{12}";

    /** A long word in which letters and digits keep changing places. */
    static final String MIXED_WORD = "(?<!\\p{Alnum})(?=\\p{Alnum}{10})(?=\\p{Alpha}*(\\d+\\p{Alpha}+){3})\\p{Alnum}+";

    static final String DAY_FIRST = "(?<!\\d)\\d\\d?[-_/.](\\d\\d?|" + MONTH + ")[-_/.](19|20)\\d\\d";
    static final String MONTH_FIRST = "(?<!\\p{Alpha})" + MONTH + " \\d\\d?,? (19|20)\\d\\d";
    private static final Pattern CHANGING = Pattern.compile(String.join(
            "|",
            UUID,
            "(?<!\\p{Alnum})(?=\\p{XDigit}*\\d)(?=\\d*[a-fA-F])\\p{XDigit}{6,}(?!\\p{Alnum})",
            "(?<!\\d)(19|20)\\d\\d([-_/.]\\d\\d?([-_/.]\\d\\d?)?|\\d{4})" + TIME + "(?!\\d)",
            MIXED_WORD,
            DAY_FIRST + TIME + "(?!\\d)",
            MONTH_FIRST,
            "\\d\\d?:\\d\\d(:\\d\\d)?",
            "(?<=#|\\b(?i:run|id|batch|attempt|try)[-_ =:]|_(?i:run|id|batch|attempt|try)[-_=])\\d+",
            "\\d{4,}"));
    private static final String GAP = "[\\s_.:/#@=,-]*";

    private StepNames() {}

    static String of(String table) {
        return closeGaps(CHANGING.matcher(Words.clip(table, LONGEST)).replaceAll("\0"));
    }

    /** Removes the NUL characters that stand for the parts left out, with the brackets and separators around them. */
    static String closeGaps(String marked) {
        String name = marked.replaceAll("[(\\[](" + GAP + "\0)++" + GAP + "[)\\]]", "\0")
                .replaceAll("(" + GAP + "\0)++", "")
                .replaceAll("^" + GAP + "|" + GAP + "$", "");
        return name.isEmpty() ? "(unnamed)" : name;
    }
}
