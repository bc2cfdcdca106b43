package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ListsTest {
    private final Client client = TestServer.shared().client();

    @Test
    void aSearchFindsItsWordsInAnyOrderAndAQuotedPhraseAsItIs() {
        analyse("quokka hourly ingest");
        analyse("ingest of quokka v2");
        analyse("quokka export");
        assertThat(client.get("analyses?q=quokka+ingest").each("name"))
                .containsExactly("ingest of quokka v2", "quokka hourly ingest");
        assertThat(client.get("analyses?q=V2+quokka").each("name")).containsExactly("ingest of quokka v2");
        assertThat(client.get("analyses?q=%22of+quokka%22").each("name")).containsExactly("ingest of quokka v2");
        assertThat(client.get("analyses?q=%22quokka+ingest%22").each("name")).isEmpty();
    }

    @Test
    void aListIsSortedAsAsked() {
        List.of("numbat b", "numbat C", "numbat a").forEach(this::analyse);
        String list = "analyses?q=numbat&sort=";
        assertThat(client.get(list + "name").each("name")).containsExactly("numbat a", "numbat b", "numbat C");
        assertThat(client.get(list + "-name").each("name")).containsExactly("numbat C", "numbat b", "numbat a");
        assertThat(client.get(list + "name,desc&size=1").each("name")).containsExactly("numbat C");
        assertThat(client.get(list + "createdAt").each("name")).containsExactly("numbat b", "numbat C", "numbat a");
    }

    @Test
    void everyListHonoursSortOrRefusesIt() {
        List<String> routes = client.get("/v3/api-docs").json().get("paths").properties().stream()
                .filter(path -> path.getValue()
                        .at("/get/parameters")
                        .valueStream()
                        .anyMatch(parameter -> parameter.get("name").asString().equals("page")))
                .map(path ->
                        path.getKey().replaceAll("\\{\\w+}", UUID.randomUUID().toString()))
                .toList();
        assertThat(routes).contains("/api/v1/analyses", "/api/v1/catalog");
        routes.forEach(route -> client.get(route + "?sort=nonsense").problem(400));
        for (String list : List.of("analyses", "jobs", "tables", "tracked-findings")) {
            String fields = client.get(list + "?sort=nonsense").problem(400).replaceAll(".*one of |, after.*", "");
            assertThat(fields.split(", ", -1))
                    .allSatisfy(field -> client.get(list + "?sort=-" + field).json());
        }
    }

    private void analyse(String name) {
        client.post("analyses?wait=true", Map.of("name", name, "text", Samples.SETTINGS))
                .json();
    }
}
