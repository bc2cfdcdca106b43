package dev.lakedoctor.table.files;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Numbers paths from 0 in the order in which they are added, and keeps each exactly, in about 60 bytes. The paths of a
 * table differ mostly in their hexadecimal digits, so a path is kept as those digits, two to a byte, after the number
 * of a template that holds the rest. Several threads may read it while none adds to it.
 */
public final class PathIndex {
    public static final int ABSENT = -1;

    /** Paths that would need more templates are kept whole, under this number. */
    private static final int MOST_TEMPLATES = 50_000;

    private static final int PAGE_BYTES = 1 << 16;
    private static final int TEMPLATE_BYTES = 2;
    /** What stands for a digit in a template. */
    private static final byte DIGIT = '0';

    private static final byte[] DIGIT_VALUES = digitValues();

    /** It is random, so that no table's paths can be chosen to collide. */
    private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;

    private final Map<String, Integer> templateNumbers = new HashMap<>();
    /** Each character is one byte of UTF-8. */
    private final List<String> templates = new ArrayList<>();

    /** The keys lie end to end in pages, since a million small arrays are slow to collect. */
    private final List<byte[]> pages = new ArrayList<>();

    private byte[] lastPage = new byte[0];
    private int usedOfLastPage;
    /** Three numbers for each key: its page, its start and its end. */
    private int[] places = new int[48];

    private int count;
    /** A hash table with linear probing. A slot holds a path's hash and then its number plus one, or else 0. */
    private long[] slots = new long[32];

    /** A path mostly has the template of the one before it. */
    private volatile @Nullable Template lastFound;

    /** The path's number, which is a new one unless the path was added before. */
    public int add(String path) {
        byte[] key = encode(path, true);
        int hash = hash(key);
        int slot = slotOf(key, hash);
        if (slots[slot] != 0) {
            return (int) slots[slot] - 1;
        }
        store(key);
        slots[slot] = (long) hash << 32 | count;
        if (count > slots.length / 3 * 2) {
            grow();
        }
        return count - 1;
    }

    /** The path's number, or {@link #ABSENT}. */
    public int find(String path) {
        byte[] key = encode(path, false);
        return (int) slots[slotOf(key, hash(key))] - 1;
    }

    public String path(int number) {
        byte[] key = Arrays.copyOfRange(pages.get(places[3 * number]), places[3 * number + 1], places[3 * number + 2]);
        int template = (key[0] & 0xff) << 8 | (key[1] & 0xff);
        if (template == MOST_TEMPLATES) {
            return new String(key, TEMPLATE_BYTES, key.length - TEMPLATE_BYTES, StandardCharsets.UTF_8);
        }
        byte[] path = templates.get(template).getBytes(StandardCharsets.ISO_8859_1);
        int digit = 2 * TEMPLATE_BYTES;
        for (int at = 0; at < path.length; at++) {
            if (path[at] == DIGIT) {
                path[at] = (byte) Character.forDigit((key[digit >> 1] >> ((digit & 1) << 2)) & 0xf, 16);
                digit++;
            }
        }
        return new String(path, StandardCharsets.UTF_8);
    }

    private byte[] encode(String path, boolean adding) {
        byte[] template = path.getBytes(StandardCharsets.UTF_8);
        byte[] key = new byte[TEMPLATE_BYTES + (template.length + 1) / 2];
        int digit = 2 * TEMPLATE_BYTES;
        for (int at = 0; at < template.length; at++) {
            int value = DIGIT_VALUES[template[at] & 0xff];
            if (value >= 0) {
                key[digit >> 1] |= (byte) (value << ((digit & 1) << 2));
                digit++;
                template[at] = DIGIT;
            }
        }
        int number = numberOf(template, adding);
        if (number == MOST_TEMPLATES) {
            key = (" ".repeat(TEMPLATE_BYTES) + path).getBytes(StandardCharsets.UTF_8);
        } else {
            key = Arrays.copyOf(key, (digit + 1) / 2);
        }
        key[0] = (byte) (number >> 8);
        key[1] = (byte) number;
        return key;
    }

    private int numberOf(byte[] bytes, boolean adding) {
        Template last = lastFound;
        if (last != null && Arrays.equals(last.bytes, bytes)) {
            return last.number;
        }
        String template = new String(bytes, StandardCharsets.ISO_8859_1);
        Integer known = templateNumbers.get(template);
        if (known != null) {
            lastFound = new Template(bytes, known);
            return known;
        }
        if (!adding || templates.size() == MOST_TEMPLATES) {
            return MOST_TEMPLATES;
        }
        templateNumbers.put(template, templates.size());
        templates.add(template);
        return templates.size() - 1;
    }

    private int hash(byte[] key) {
        long hash = key.length;
        for (byte next : key) {
            hash = (hash + next) * multiplier;
            hash ^= hash >>> 32;
        }
        return (int) hash;
    }

    /** The slot that holds the key, or else the empty one in which it belongs. */
    private int slotOf(byte[] key, int hash) {
        int slot = hash & (slots.length - 1);
        while (slots[slot] != 0 && ((int) (slots[slot] >> 32) != hash || !isKeyOf((int) slots[slot] - 1, key))) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private boolean isKeyOf(int number, byte[] key) {
        int at = 3 * number;
        return Arrays.equals(pages.get(places[at]), places[at + 1], places[at + 2], key, 0, key.length);
    }

    private void store(byte[] key) {
        if (key.length > lastPage.length - usedOfLastPage) {
            lastPage = new byte[Math.max(PAGE_BYTES, key.length)];
            usedOfLastPage = 0;
            pages.add(lastPage);
        }
        int at = 3 * count++;
        if (at + 3 > places.length) {
            places = Arrays.copyOf(places, at + at / 4 + 48);
        }
        System.arraycopy(key, 0, lastPage, usedOfLastPage, key.length);
        places[at] = pages.size() - 1;
        places[at + 1] = usedOfLastPage;
        usedOfLastPage += key.length;
        places[at + 2] = usedOfLastPage;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >> 32) & (slots.length - 1);
                while (slots[slot] != 0) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = entry;
            }
        }
    }

    private static byte[] digitValues() {
        byte[] values = new byte[256];
        Arrays.fill(values, (byte) -1);
        for (byte value = 0; value < 16; value++) {
            values[Character.forDigit(value, 16)] = value;
        }
        return values;
    }

    private static final class Template {
        private final byte[] bytes;
        private final int number;

        Template(byte[] bytes, int number) {
            this.bytes = bytes;
            this.number = number;
        }
    }
}
