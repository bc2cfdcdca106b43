package dev.lakedoctor.table.keys;

import java.util.Arrays;

/** Numbers distinct 128-bit hashes from 0, in 24 to 48 bytes each. */
public final class HashIndex {
    public static final int ABSENT = -1;

    private long[] hashes;
    /** Each holds a hash's number plus one, and is found by linear probing. */
    private int[] slots;

    private int size;

    public HashIndex(int expected) {
        int capacity = Integer.highestOneBit(Math.max(8, expected) * 2 - 1);
        hashes = new long[2 * capacity];
        slots = new int[2 * capacity];
    }

    public int size() {
        return size;
    }

    public long high(int number) {
        return hashes[2 * number];
    }

    public long low(int number) {
        return hashes[2 * number + 1];
    }

    public int find(long high, long low) {
        return slots[slot(high, low)] - 1;
    }

    /** The hash's number, which for a new one is the size before. */
    public int add(long high, long low) {
        int slot = slot(high, low);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        if (2 * size == hashes.length) {
            grow();
            slot = slot(high, low);
        }
        hashes[2 * size] = high;
        hashes[2 * size + 1] = low;
        slots[slot] = ++size;
        return size - 1;
    }

    private int slot(long high, long low) {
        int mask = slots.length - 1;
        int slot = (int) low & mask;
        while (slots[slot] != 0 && (hashes[2 * slots[slot] - 1] != low || hashes[2 * slots[slot] - 2] != high)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        hashes = Arrays.copyOf(hashes, 2 * hashes.length);
        slots = new int[2 * slots.length];
        for (int number = 0; number < size; number++) {
            slots[slot(hashes[2 * number], hashes[2 * number + 1])] = number + 1;
        }
    }
}
