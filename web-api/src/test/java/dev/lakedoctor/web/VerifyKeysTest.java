package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VerifyKeysTest {
    private final TestServer server = TestServer.shared();
    private final Client client = server.client();

    @Test
    void keysAreReadOnlyOnRequestAndOnlyFromEvidence() throws IOException {
        List<String> paths = List.of(
                Samples.keys("hudi-moved", server.root().resolve("keys/moved")).toString());

        Client.Answer plain = client.post("analyses?wait=true", Map.of("paths", paths));
        Client.Answer verified = client.post("analyses?wait=true", Map.of("paths", paths, "verifyKeys", true));

        assertThat(plain.json().at("/report/verdict").asString()).isEqualTo("healthy");
        assertThat(verified.body())
                .contains("10 keys are stored in more than one partition")
                .doesNotContain("private-");
        assertThat(client.post("analyses/" + plain.id() + "/evidence", Map.of("verifyKeys", true))
                        .problem(400))
                .contains("Send the evidence again");
    }

    @Test
    void anUploadNamesItsKeyColumnsInOneField() throws IOException {
        byte[] table = Files.readAllBytes(
                Path.of(System.getProperty("lakedoctor.root"), "fixtures/keys/iceberg-vectors.tar.gz"));

        assertThat(client.upload("analyses?wait=true&keyColumns=order%20code,day", "table.tar.gz", table)
                        .body())
                .contains("23 keys are stored more than once");
        assertThat(client.upload("analyses?wait=true&keyColumns=id,,day", "table.tar.gz", table)
                        .problem(400))
                .contains("has no name");
    }
}
