package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OpenApiTest {
    private static final Path DOCUMENT = Path.of(System.getProperty("lakedoctor.root"), "docs", "openapi.json");

    private final JsonNode served =
            TestServer.shared().client().get("/v3/api-docs").json();

    @Test
    void theCheckedInDocumentIsCurrent() throws IOException {
        String current = Json.writeIndented(served);
        if (System.getProperty("regenerate") != null) {
            Files.writeString(DOCUMENT, current);
        }
        assertThat(Files.readString(DOCUMENT).equals(current))
                .as("docs/openapi.json is current. docs/api.md has the command that writes it again")
                .isTrue();
    }

    @Test
    void recordsSayWhatIsRequiredAndWhatMayBeNull() {
        JsonNode finding = served.at("/components/schemas/Finding");
        assertThat(finding.get("required").toString()).contains("\"severity\"").doesNotContain("causedBy");
        assertThat(finding.at("/properties/causedBy/type").toString()).contains("string", "null");
        assertThat(finding.at("/properties/category/enum").toString()).contains("not-a-failure");
        assertThat(served.at("/components/schemas/Analysis/properties/report/oneOf")
                        .toString())
                .contains("schemas/Report", "null");
    }
}
