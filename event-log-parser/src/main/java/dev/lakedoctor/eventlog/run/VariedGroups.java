package dev.lakedoctor.eventlog.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Groups by their kind of error or of write, so that one that repeats all day cannot crowd out a rare one. */
final class VariedGroups {
    private static final int TELLING_LENGTH = 300;

    private final Map<String, Deque<DetailGroup>> byKind = new LinkedHashMap<>();
    private final DetailGroup.Tally tally = new DetailGroup.Tally();
    private int size;

    void add(DetailGroup detailGroup, String text) {
        byKind.computeIfAbsent(kindOf(text), unused -> new ArrayDeque<>()).addLast(detailGroup);
        detailGroup.moveTo(tally);
        size++;
    }

    /** One group is kept whatever its size. */
    boolean exceeds(int most, long mostBytes) {
        return size > most || (tally.bytes > mostBytes && size > 1);
    }

    /** Removes the latest of the kind that has most, so the first of each kind stay. */
    DetailGroup removeCommonest() {
        Map.Entry<String, Deque<DetailGroup>> commonest = null;
        for (Map.Entry<String, Deque<DetailGroup>> kind : byKind.entrySet()) {
            if (commonest == null
                    || kind.getValue().size() >= commonest.getValue().size()) {
                commonest = kind;
            }
        }
        DetailGroup removed = Objects.requireNonNull(commonest).getValue().removeLast();
        if (commonest.getValue().isEmpty()) {
            byKind.remove(commonest.getKey());
        }
        size--;
        return removed;
    }

    /** The start of the text without the words that hold a digit, which are ids, counts and hashes. */
    private static String kindOf(String text) {
        StringBuilder kind = new StringBuilder();
        int wordStart = 0;
        boolean numbered = false;
        for (int at = 0; at < text.length() && kind.length() < TELLING_LENGTH; at++) {
            char next = text.charAt(at);
            if (!Character.isLetterOrDigit(next)) {
                wordStart = kind.append(next).length();
                numbered = false;
            } else if (Character.isDigit(next)) {
                kind.setLength(wordStart);
                numbered = true;
            } else if (!numbered) {
                kind.append(next);
            }
        }
        return kind.toString();
    }
}
