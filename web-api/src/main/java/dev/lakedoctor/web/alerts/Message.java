package dev.lakedoctor.web.alerts;

import java.util.List;
import java.util.UUID;

/**
 * What is sent, before it takes the form of a channel. Its text is plain, and may hold anything that a user named.
 *
 * @param id the same in every attempt
 * @param thread what it belongs with, in a mail reader
 * @param body what a webhook gets, as JSON
 */
record Message(UUID id, UUID thread, String headline, List<String> paragraphs, String link, Object body) {
    /** What fits in a block of a Slack message. */
    static final int LONGEST_PARAGRAPH = 2900;
}
