package dev.lakedoctor.core.catalog;

import java.util.List;
import java.util.Locale;

/**
 * Finds the catalog's phrases in an error's text. A phrase is literal but for {@code *}, which stands for up to 400
 * characters. Letter case and runs of white space do not count, and a phrase that ends in a digit ends a number. Phrases
 * are not regular expressions, so there is nothing to compile and nothing to backtrack.
 */
public final class Phrases {
    private static final int LONGEST_GAP = 400;

    private Phrases() {}

    /** The text in the form that phrases are looked for in. */
    public static String plain(String text) {
        return spaced(text).toLowerCase(Locale.ROOT);
    }

    /** The text with one space for each run of white space. */
    public static String spaced(String text) {
        StringBuilder spaced = new StringBuilder(text.length());
        boolean gap = false;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (next > ' ') {
                spaced.append(gap && !spaced.isEmpty() ? " " : "").append(next);
            }
            gap = next <= ' ';
        }
        return spaced.toString();
    }

    public static boolean anyIn(List<String> phrases, String plain) {
        for (String phrase : phrases) {
            if (indexOf(phrase, plain) >= 0) {
                return true;
            }
        }
        return false;
    }

    /** Where a phrase in lower case starts in a {@linkplain #plain plain} text, or -1. */
    public static int indexOf(String phrase, String plain) {
        int star = phrase.indexOf('*');
        if (star < 0) {
            return findLast(phrase, plain, 0);
        }
        String first = phrase.substring(0, star);
        String[] parts = phrase.substring(star + 1).split("\\*", -1);
        for (int start = plain.indexOf(first); start >= 0; start = plain.indexOf(first, start + 1)) {
            int end = start + first.length();
            for (int next = 0; next < parts.length && end >= 0; next++) {
                String part = parts[next];
                int found = next == parts.length - 1 ? findLast(part, plain, end) : plain.indexOf(part, end);
                if (found < 0) {
                    return -1;
                }
                end = found - end > LONGEST_GAP ? -1 : found + part.length();
            }
            if (end >= 0) {
                return start;
            }
        }
        return -1;
    }

    private static int findLast(String part, String plain, int from) {
        boolean number = !part.isEmpty() && Character.isDigit(part.charAt(part.length() - 1));
        for (int at = plain.indexOf(part, from); at >= 0; at = plain.indexOf(part, at + 1)) {
            int end = at + part.length();
            if (!number || end == plain.length() || !Character.isDigit(plain.charAt(end))) {
                return at;
            }
        }
        return -1;
    }

    static List<String> lowered(List<String> phrases) {
        return phrases.stream().map(phrase -> phrase.toLowerCase(Locale.ROOT)).toList();
    }
}
