package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.List;

/** A message for a Slack incoming webhook. The user's names go in plain-text blocks, where nothing is markup. */
final class SlackMessage {
    private SlackMessage() {}

    static String of(Message message) {
        List<Section> blocks = new ArrayList<>(List.of(section("plain_text", message.headline())));
        message.paragraphs().forEach(paragraph -> blocks.add(section("plain_text", paragraph)));
        blocks.add(section("mrkdwn", "<" + escape(message.link()) + "|Open in lakedoctor>"));
        return Json.write(new Body(escape(message.headline()), false, blocks));
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    private static Section section(String type, String text) {
        return new Section("section", new Text(type, Words.clip(text, Message.LONGEST_PARAGRAPH)));
    }

    record Body(String text, boolean mrkdwn, List<Section> blocks) {}

    record Section(String type, Text text) {}

    record Text(String type, String text) {}
}
