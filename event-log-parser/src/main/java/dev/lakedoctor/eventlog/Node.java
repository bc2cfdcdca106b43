package dev.lakedoctor.eventlog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON object or array that was read whole. Whatever is absent, or of another type than asked for, reads as empty. */
final class Node {
    static final Node EMPTY = new Node(0);

    private String[] names;
    private @Nullable Object[] values;
    private int size;

    Node(int capacity) {
        names = new String[capacity];
        values = new Object[capacity];
    }

    /** An array's elements have the empty name. */
    void add(String name, @Nullable Object value) {
        if (size == names.length) {
            names = Arrays.copyOf(names, 2 * size + 4);
            values = Arrays.copyOf(values, 2 * size + 4);
        }
        names[size] = name;
        values[size++] = value;
    }

    int size() {
        return size;
    }

    String nameAt(int index) {
        return names[index];
    }

    Node nodeAt(int index) {
        return index < size && values[index] instanceof Node node ? node : EMPTY;
    }

    String textAt(int index) {
        return index < size && values[index] instanceof String text ? text : "";
    }

    long numberAt(int index) {
        return index < size && values[index] instanceof Number number ? number.longValue() : 0;
    }

    @Nullable
    Object value(String name) {
        for (int at = size - 1; at >= 0; at--) {
            if (names[at].equals(name)) {
                return values[at];
            }
        }
        return null;
    }

    boolean has(String name) {
        return value(name) != null;
    }

    Node node(String name) {
        return value(name) instanceof Node node ? node : EMPTY;
    }

    String text(String name) {
        return value(name) instanceof String text ? text : "";
    }

    boolean flag(String name) {
        return value(name) instanceof Boolean flag && flag;
    }

    long number(String name) {
        return value(name) instanceof Number number ? number.longValue() : 0;
    }

    int integer(String name) {
        return (int) number(name);
    }

    /** A whole number, also where it is written as a string, as properties and accumulators are. */
    @Nullable
    Long numberOrNull(String name) {
        Object value = value(name);
        if (value instanceof String text && !text.isEmpty() && text.charAt(0) <= '9') {
            try {
                return Long.valueOf(text);
            } catch (NumberFormatException notNumber) {
                return null;
            }
        }
        return value instanceof Number number ? Long.valueOf(number.longValue()) : null;
    }

    /** The objects in an array. */
    List<Node> nodes(String name) {
        Node array = node(name);
        List<Node> nodes = new ArrayList<>(array.size);
        for (int at = 0; at < array.size; at++) {
            nodes.add(array.nodeAt(at));
        }
        return nodes;
    }

    /** The numbers in an array, ascending if {@code sorted}. */
    List<Integer> integers(String name, boolean sorted) {
        Node array = node(name);
        Integer[] numbers = new Integer[array.size];
        for (int at = 0; at < array.size; at++) {
            numbers[at] = (int) array.numberAt(at);
        }
        if (sorted) {
            Arrays.sort(numbers);
        }
        return List.of(numbers);
    }
}
