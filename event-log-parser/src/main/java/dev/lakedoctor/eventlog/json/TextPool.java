package dev.lakedoctor.eventlog.json;

import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Words;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Makes a log's text fit to keep: masked, clipped, and one copy of what repeats. */
public final class TextPool {
    public static final int NAME = 500;
    public static final int MESSAGE = 4_000;
    static final int LONG_TEXT = 64_000;

    /** Text is masked with this much to spare, so that clipping cannot hide a secret's shape from the masking. */
    private static final int MARGIN = 1_000;

    private static final long CACHED_CHARACTERS = 4L << 20;
    private static final int FRAMES_OF_A_CAUSE = 12;
    private static final String GAP = "\t... (shortened)\n";

    private final Map<String, String> masked = new HashMap<>();
    private long cached;

    /** Cuts text that will be kept later down to what {@link #keep} looks at. */
    public static String truncate(String text, int most) {
        return text.length() <= most + MARGIN ? text : text.substring(0, most + MARGIN);
    }

    /** Roughly the bytes of a text as JSON, where line breaks, tabs and quotes take two. */
    public static long weight(@Nullable String text) {
        return text == null ? 0 : text.length() + text.length() / 16;
    }

    public static long weight(Map<String, String> settings) {
        long weight = 0;
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            weight += 6 + setting.getKey().length() + weight(setting.getValue());
        }
        return weight;
    }

    public String name(String text) {
        return keep(text, NAME);
    }

    public @Nullable String nameOrNull(String text) {
        return text.isEmpty() ? null : name(text);
    }

    public String keep(String text, int most) {
        return Words.clip(mask(truncate(text, most)), most);
    }

    /** A setting's value, which its name may show to be a secret. */
    public String value(String name, String text, int most) {
        return Words.clip(Secrets.maskValue(name, truncate(text, most)), most);
    }

    /** The first {@code most} settings whose name and value are wanted, with each value clipped to {@code longest}. */
    public Map<String, String> settings(JsonTree given, int most, int longest, BiPredicate<String, String> wanted) {
        Map<String, String> kept = new HashMap<>();
        for (int at = 0; at < given.size() && kept.size() < most; at++) {
            if (wanted.test(given.nameAt(at), given.textAt(at))) {
                kept.put(name(given.nameAt(at)), value(given.nameAt(at), given.textAt(at), longest));
            }
        }
        return kept;
    }

    /** A trace or an error that quotes one. */
    public String trace(String text) {
        return mask(shorten(text));
    }

    public @Nullable String traceOrNull(String text) {
        return text.isBlank() ? null : trace(text);
    }

    /** Cuts a long trace down to each exception's first frames, and if that is not enough to its start and its end. */
    private static String shorten(String trace) {
        if (trace.length() <= LONG_TEXT) {
            return trace;
        }
        StringBuilder kept = new StringBuilder();
        int frames = 0;
        for (Iterator<String> lines = trace.lines().iterator(); lines.hasNext(); ) {
            String line = lines.next();
            frames = line.stripLeading().startsWith("at ") ? frames + 1 : 0;
            if (frames <= FRAMES_OF_A_CAUSE) {
                kept.append(wholeWords(line, MESSAGE)).append('\n');
            } else if (frames == FRAMES_OF_A_CAUSE + 1) {
                kept.append(GAP);
            }
        }
        return ends(kept.toString());
    }

    /** Cuts a long plan down to its start and its end. The node that writes is at one or the other. */
    public static String shortenPlan(String plan) {
        if (plan.length() <= LONG_TEXT) {
            return plan;
        }
        StringBuilder kept = new StringBuilder();
        plan.lines()
                .forEach(line -> kept.append(wholeWords(line, LONG_TEXT / 4)).append('\n'));
        return ends(kept.toString());
    }

    private static String ends(String lines) {
        if (lines.length() <= LONG_TEXT) {
            return lines;
        }
        return lines.substring(0, lines.lastIndexOf('\n', LONG_TEXT / 2) + 1)
                + GAP
                + lines.substring(lines.indexOf('\n', lines.length() - LONG_TEXT / 2) + 1);
    }

    private static String wholeWords(String line, int most) {
        return line.length() <= most ? line : Words.clip(Secrets.mask(truncate(line, most)), most);
    }

    public String mask(String text) {
        String known = masked.get(text);
        if (known == null) {
            known = Secrets.mask(text);
            cached += text.length() + 50;
            if (cached > CACHED_CHARACTERS) {
                masked.clear();
                cached = 0;
            }
            masked.put(text, known);
        }
        return known;
    }
}
