package dev.lakedoctor.web.alerts;

import org.jspecify.annotations.Nullable;

/**
 * What came of sending one message.
 *
 * @param error what went wrong. An email that only some of its addresses took is delivered, and has one too
 */
record Delivery(boolean delivered, @Nullable String error) {
    static final Delivery DONE = new Delivery(true, null);

    static Delivery failed(String error) {
        return new Delivery(false, error);
    }
}
