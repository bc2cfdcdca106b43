package dev.lakedoctor.core.internal.render;

/** Keeps users' text from being run by the spreadsheet that opens a CSV file. */
public final class Spreadsheets {
    private Spreadsheets() {}

    /** A spreadsheet takes a cell that starts with one of these signs for a formula, even in quotes. */
    public static String asText(String text) {
        String start = text.stripLeading();
        return !start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0 ? "'" + text : text;
    }
}
