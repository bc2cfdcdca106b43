package dev.lakedoctor.table.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.table.catalog.CatalogServers.Reply;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Listing, signing in, and what a failure says. */
class CatalogClientsTest extends CatalogFixture {
    private static final Reply AS_USUAL = new Reply(0, null);

    @ParameterizedTest
    @ValueSource(strings = {"hive", "glue", "rest"})
    void aListingFollowsEveryPageAndTakesOnlyTheCatalogsWordForADrop(String type) {
        servers.hidden.add("plain");
        TableName gone = name(type, "gone");

        TableCatalog.Changes changes =
                servers.catalog(type).changes(gone.namespace(), Set.of(gone, name(type, "plain"), name(type, "delta")));

        assertThat(changes.dropped()).containsExactly(gone);
        assertThat(changes.added())
                .hasSize(servers.entries.size() - 2)
                .contains(new TableCatalog.Listed(name(type, "iceberg"), lake + "/sales.db/iceberg", null))
                .filteredOn(listed -> listed.name().table().equals("recent"))
                .singleElement()
                .satisfies(view -> assertThat(view.obstacle()).isNotNull());
    }

    @ParameterizedTest
    @ValueSource(strings = {"hive", "glue", "rest"})
    void aDatabaseThatIsNotThereIsNotAnEmptyOne(String type) {
        assertThatThrownBy(() -> servers.catalog(type).changes(List.of("other"), Set.of()))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("The catalog prod could not be asked for other: ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"glue", "rest"})
    void aPageThatFailsFailsTheListing(String type) {
        servers.next.addAll(List.of(AS_USUAL, AS_USUAL, CatalogServers.restError(403, "Forbidden", "No")));

        assertThatThrownBy(() -> servers.catalog(type).changes(name(type, "x").namespace(), Set.of()))
                .isInstanceOf(BadInputException.class);
    }

    @ParameterizedTest
    @CsvSource({"glue, 400", "rest, 429"})
    void aThrottledCallIsMadeAgain(String type, int status) {
        servers.next.add(new Reply(status, Map.of("__type", "ThrottlingException", "Message", "Rate exceeded")));

        assertThat(servers.catalog(type).resolve(name(type, "iceberg")).path()).contains("/00002-");
        assertThat(servers.calls.get(1)).isEqualTo(servers.calls.get(0));
    }

    @Test
    void aTableWhoseMetadataTheServerCannotFindIsNotDropped() {
        servers.entries.clear();
        servers.next.addAll(List.of(AS_USUAL, AS_USUAL, CatalogServers.restError(404, "NotFoundException", "No file")));
        TableName table = name("rest", "iceberg");

        assertThat(servers.catalog("rest")
                        .changes(table.namespace(), Set.of(table))
                        .dropped())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "token, given, Bearer given",
        "credential, client:a-client-secret, Bearer issued",
        "signingName, s3tables, AWS4-HMAC-SHA256 Credential=test/\\d+/us-east-1/s3tables/.*"
    })
    void aRestCatalogGetsItsWarehouseAndItsSignIn(String setting, String value, String authorization) {
        servers.catalog("rest", setting, value, "warehouse", "eu").resolve(name("rest", "iceberg"));

        assertThat(servers.calls).contains("GET /v1/config?warehouse=eu");
        assertThat(servers.calls).filteredOn(call -> !call.startsWith("GET ")).isSubsetOf("POST /v1/oauth/tokens");
        assertThat(servers.headers.get(servers.headers.size() - 1).getFirst("Authorization"))
                .matches(authorization);
    }

    @Test
    void aServerCannotSendTheCredentialsElsewhere() throws Exception {
        try (CatalogServers other = new CatalogServers(lake.getParent())) {
            Map<String, String> overrides =
                    Map.of("prefix", "main", "uri", other.url(), "oauth2-server-uri", other.url() + "/v1/oauth/tokens");
            servers.next.addAll(
                    List.of(AS_USUAL, new Reply(200, Map.of("defaults", Map.of(), "overrides", overrides))));

            servers.catalog("rest", "credential", "client:a-client-secret").resolve(name("rest", "iceberg"));

            assertThat(other.calls).isEmpty();
        }
    }

    @Test
    void aSecretThatAServerQuotesIsMasked() {
        servers.next.add(CatalogServers.restError(401, "NotAuthorizedException", "Who is opensesame?"));

        assertThatThrownBy(() -> servers.catalog("rest", "token", "opensesame").resolve(name("rest", "iceberg")))
                .hasMessageContaining("Who is *****?");
    }

    @ParameterizedTest
    @CsvSource({"header.Authorization, Bearer opensesame", "header.X-Api-Key, opensesame", "token, opensesame"})
    void soIsOneAmongTheClientsProperties(String property, String value) {
        servers.next.add(CatalogServers.restError(401, "NotAuthorizedException", "Who is opensesame?"));

        assertThatThrownBy(() -> servers.catalog("rest", "properties", Map.of(property, value))
                        .resolve(name("rest", "iceberg")))
                .hasMessageContaining("Who is *****?");
    }

    @ParameterizedTest
    @CsvSource({
        "paimon, uri, x, 'needs a type, which is one of glue, hive, rest'",
        "hive, uri, metastore:9083, needs a uri such as thrift://",
        "rest, uri, thrift://x:1, needs a uri that starts with https://",
        "glue, region, , needs a region",
        "glue, accessKeyId, , needs both"
    })
    void settingsThatCannotWorkAreRefusedBeforeAnyCall(String type, String setting, String value, String fault) {
        assertThatThrownBy(() -> servers.catalog(type, setting, value)).hasMessageContaining(fault);
    }

    @Test
    void namesAreWrittenAsInSparkSql() {
        TableName name = TableName.parse(" sales.`e.u`.`a``b` ");

        assertThat(name.parts()).containsExactly("sales", "e.u", "a`b");
        assertThat(TableName.parse(name.toString())).isEqualTo(name);
        for (String bad : List.of("orders", "", "a..b", "a.`b", "a.`..`", "s3://b/t.x", "a.b\u001fc")) {
            assertThatThrownBy(() -> TableName.parse(bad)).as(bad).isInstanceOf(BadInputException.class);
        }
        assertThatThrownBy(() -> servers.catalog("hive").resolve(name)).hasMessageContaining("no nested namespaces");
    }
}
