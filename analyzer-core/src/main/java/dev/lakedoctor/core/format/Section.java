package dev.lakedoctor.core.format;

import java.util.List;

/**
 * A titled part of a report, in plain words, that the text and Markdown formats each lay out in their own way.
 *
 * @param rows a table to follow the lines, with its header first; may be empty
 */
record Section(String title, List<String> lines, List<List<String>> rows) {
    Section(String title, List<String> lines) {
        this(title, lines, List.of());
    }

    boolean isEmpty() {
        return lines.isEmpty() && rows.isEmpty();
    }
}
