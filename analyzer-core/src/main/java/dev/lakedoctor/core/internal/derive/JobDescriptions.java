package dev.lakedoctor.core.internal.derive;

import java.util.regex.Pattern;

/** Spark and Delta write job descriptions for Spark's own pages, with HTML line breaks and links. */
public final class JobDescriptions {
    private static final Pattern LINE_BREAK = Pattern.compile("(?i)<br ?/?>");
    private static final Pattern LINK = Pattern.compile("<a href=\"[^\"<>]*+\">([^<>]*+)</a>");

    private JobDescriptions() {}

    /** A description as it reads on those pages. Any other markup is the user's text, and stays. */
    public static String plain(String description) {
        return LINK.matcher(LINE_BREAK.matcher(description).replaceAll(" ")).replaceAll("$1");
    }
}
