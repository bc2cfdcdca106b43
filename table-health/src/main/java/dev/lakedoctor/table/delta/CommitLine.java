package dev.lakedoctor.table.delta;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a table's history needs of one line of a commit. The rest is skipped unparsed. */
final class CommitLine {
    private static final JsonMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    @Nullable
    FileAction add;

    @Nullable
    FileAction remove;

    @Nullable
    JsonNode commitInfo;

    @Nullable
    JsonNode transaction;

    @Nullable
    JsonNode metadata;

    @Nullable
    JsonNode protocol;

    private CommitLine() {}

    /**
     * Reads each line of a commit. It parses the bytes, since decoding them first takes as long again.
     *
     * @throws JacksonException at a line that is neither blank nor one JSON value
     */
    static void each(BoundedLines commit, long size, Consumer<CommitLine> take) throws IOException {
        byte[] buffer = new byte[(int) Math.min(1 << 16, Math.max(0, size) + 256)];
        int held = 0;
        for (int count = commit.read(buffer); count >= 0; count = commit.read(buffer, held, buffer.length - held)) {
            int end = held + count;
            int start = 0;
            for (int at = held; at < end; at++) {
                if (buffer[at] == '\n' || buffer[at] == '\r') {
                    take.accept(parse(buffer, start, at - start));
                    start = at + 1;
                }
            }
            held = end - start;
            if (start > 0) {
                System.arraycopy(buffer, start, buffer, 0, held);
            } else if (held == buffer.length) {
                buffer = Arrays.copyOf(buffer, held + held / 2);
            }
        }
        take.accept(parse(buffer, 0, held));
    }

    private static CommitLine parse(byte[] bytes, int start, int length) {
        try {
            return parse(JSON.createParser(bytes, start, length));
        } catch (JacksonException mayBeBadUtf8) {
            // Delta's readers replace bytes that are not UTF-8, and read on.
            return parse(JSON.createParser(new String(bytes, start, length, StandardCharsets.UTF_8)));
        }
    }

    private static CommitLine parse(JsonParser line) {
        CommitLine parsed = new CommitLine();
        try (JsonParser json = line) {
            if (json.nextToken() == JsonToken.START_OBJECT) {
                while (json.nextToken() == JsonToken.PROPERTY_NAME) {
                    String action = json.currentName();
                    json.nextToken();
                    parsed.read(action, json);
                }
            } else {
                json.skipChildren();
            }
            if (json.nextToken() != null) {
                throw new StreamReadException(json, "The line goes on after its action");
            }
        }
        return parsed;
    }

    private void read(String action, JsonParser json) {
        switch (action) {
            case "add" -> add = FileAction.read(json);
            case "remove" -> remove = FileAction.read(json);
            case "commitInfo" -> commitInfo = JSON.readTree(json);
            case "txn" -> transaction = JSON.readTree(json);
            case "metaData" -> metadata = JSON.readTree(json);
            case "protocol" -> protocol = JSON.readTree(json);
            default -> json.skipChildren();
        }
    }
}
