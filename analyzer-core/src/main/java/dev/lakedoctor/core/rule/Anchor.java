package dev.lakedoctor.core.rule;

import dev.lakedoctor.core.facts.table.Table;

/**
 * A thing in the evidence that findings are linked through. The finding that reports it {@linkplain Draft#explains
 * explains} it, and one that the facts prove to come of it {@linkplain Draft#followsFrom follows from} it. So neither
 * rule needs to know the other.
 */
public record Anchor(String kind, String name) {
    /** An instant on a table's timeline. */
    public static Anchor instant(Table table, String time, String action) {
        return new Anchor("instant", table.source() + "/" + time + "." + action);
    }

    /** A finding by its id and subject. Every finding explains its own. */
    public static Anchor finding(String id, String subject) {
        return new Anchor("finding", id + "@" + subject);
    }

    /** A key for maps. A record's own hash is linked at its first use, which costs a short run 25 ms. */
    String key() {
        return kind + " " + name;
    }
}
