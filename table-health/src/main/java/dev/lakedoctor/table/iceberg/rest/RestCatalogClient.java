package dev.lakedoctor.table.iceberg.rest;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.lakedoctor.table.catalog.CatalogClient;
import dev.lakedoctor.table.catalog.RefusedTableException;
import dev.lakedoctor.table.catalog.TableCatalogSettings;
import dev.lakedoctor.table.catalog.TableName;
import dev.lakedoctor.table.iceberg.IcebergFormat;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.exceptions.ServiceFailureException;
import org.apache.iceberg.io.CloseableGroup;
import org.apache.iceberg.rest.Endpoint;
import org.apache.iceberg.rest.ErrorHandler;
import org.apache.iceberg.rest.ErrorHandlers;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTClient;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.ResourcePaths;
import org.apache.iceberg.rest.auth.AuthManager;
import org.apache.iceberg.rest.auth.AuthManagers;
import org.apache.iceberg.rest.auth.AuthProperties;
import org.apache.iceberg.rest.auth.AuthSession;
import org.apache.iceberg.rest.auth.OAuth2Properties;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.ListTablesResponse;
import org.jspecify.annotations.Nullable;

/**
 * The only code that holds a REST catalog's client, and it sends only GET requests. It uses Iceberg's HTTP client and
 * sign-in without its {@code RESTCatalog}, which can commit, posts metrics reports, and opens storage by itself.
 */
final class RestCatalogClient implements CatalogClient {
    private final CloseableGroup resources;
    private final RESTClient client;
    private final ResourcePaths paths;
    private final boolean hasViews;

    private RestCatalogClient(Map<String, String> given, CloseableGroup resources) {
        this.resources = resources;
        AuthManager signIn = AuthManagers.loadAuthManager("lakedoctor", given);
        resources.addCloseable(signIn);
        RESTClient first = http(given, URI.create(given.get(CatalogProperties.URI)));
        AuthSession firstSession = signIn.initSession(first, given);
        resources.addCloseable(firstSession);
        String warehouse = given.get(CatalogProperties.WAREHOUSE_LOCATION);
        ConfigResponse config = first.withAuthSession(firstSession)
                .get(
                        ResourcePaths.config(),
                        warehouse == null ? Map.of() : Map.of(CatalogProperties.WAREHOUSE_LOCATION, warehouse),
                        ConfigResponse.class,
                        Map.of(),
                        ErrorHandlers.defaultErrorHandler());
        // Of the server's settings only those for its routes are taken: others could send the credentials elsewhere.
        Map<String, String> merged = config.merge(given);
        paths = ResourcePaths.forCatalogProperties(merged);
        URI configured = URI.create(given.get(CatalogProperties.URI));
        URI told = URI.create(merged.get(CatalogProperties.URI));
        RESTClient routes = told.resolve("/").equals(configured.resolve("/")) ? http(given, told) : first;
        hasViews = config.endpoints().contains(Endpoint.V1_LOAD_VIEW);
        AuthSession session = signIn.catalogSession(first, given);
        resources.addCloseable(session);
        client = routes.withAuthSession(session);
    }

    static CatalogClient connect(TableCatalogSettings settings) throws IOException {
        CloseableGroup resources = new CloseableGroup();
        resources.setSuppressCloseFailure(true);
        try {
            return new RestCatalogClient(properties(settings), resources);
        } catch (RuntimeException failure) {
            resources.close();
            throw failure;
        }
    }

    private RESTClient http(Map<String, String> properties, URI base) {
        RESTClient http = HTTPClient.builder(properties)
                .uri(base.toString())
                .withHeaders(RESTUtil.configHeaders(properties))
                .build();
        resources.addCloseable(http);
        return http;
    }

    private static Map<String, String> properties(TableCatalogSettings settings) {
        Map<String, @Nullable String> named = new HashMap<>();
        named.put(CatalogProperties.URI, settings.uri());
        named.put(CatalogProperties.WAREHOUSE_LOCATION, settings.warehouse());
        named.put(OAuth2Properties.TOKEN, settings.token());
        named.put(OAuth2Properties.CREDENTIAL, settings.credential());
        named.put(OAuth2Properties.SCOPE, settings.scope());
        named.put(OAuth2Properties.OAUTH2_SERVER_URI, settings.oauth2ServerUri());
        // A connection is shorter than a token's life, and a refresh would exchange the operator's token for another.
        named.put(OAuth2Properties.TOKEN_REFRESH_ENABLED, "false");
        named.put(AuthProperties.AUTH_TYPE, settings.signingName() == null ? null : AuthProperties.AUTH_TYPE_SIGV4);
        named.put("rest.signing-name", settings.signingName());
        named.put("rest.signing-region", settings.region());
        named.put("rest.access-key-id", settings.accessKeyId());
        named.put("rest.secret-access-key", settings.secretAccessKey());
        named.put(
                "rest.client.connection-timeout-ms",
                Long.toString(settings.patience().toMillis()));
        named.put(
                "rest.client.socket-timeout-ms",
                Long.toString(settings.patience().toMillis()));
        Map<String, String> properties = new HashMap<>(Objects.requireNonNullElse(settings.properties(), Map.of()));
        named.forEach((key, value) -> {
            if (value != null) {
                properties.put(key, value);
            }
        });
        return properties;
    }

    @Override
    public Optional<Entry> table(TableName name) throws IOException {
        TableIdentifier table = TableIdentifier.of(namespace(name.namespace()), name.table());
        try {
            Loaded loaded = client.get(
                    paths.table(table), Map.of("snapshots", "refs"), Loaded.class, Map.of(), new TableErrors());
            Map<String, String> parameters = new HashMap<>(Map.of("table_type", IcebergFormat.NAME.label()));
            if (loaded.metadataLocation() != null) {
                parameters.put("metadata_location", loaded.metadataLocation());
            }
            String location =
                    loaded.metadata() == null ? null : loaded.metadata().location();
            return Optional.of(entry(name, "", Objects.toString(location, ""), parameters));
        } catch (NoSuchTableException | NoSuchNamespaceException absent) {
            return isView(table) ? Optional.of(entry(name, "VIEW", "", Map.of())) : Optional.empty();
        } catch (ForbiddenException | BadRequestException | ServiceFailureException | NotFoundException refused) {
            throw new RefusedTableException(refused);
        }
    }

    private boolean isView(TableIdentifier name) {
        try {
            return hasViews
                    && client.get(paths.view(name), Loaded.class, Map.of(), ErrorHandlers.tableErrorHandler()) != null;
        } catch (NoSuchTableException | NoSuchNamespaceException | ForbiddenException absent) {
            return false;
        }
    }

    @Override
    public Map<String, @Nullable Entry> tables(List<String> namespace) throws IOException {
        Map<String, @Nullable Entry> tables = new HashMap<>();
        Set<String> tokens = new HashSet<>();
        // An empty token asks for the first page.
        String token = "";
        do {
            if (!tokens.add(token)) {
                throw new IOException("its pages go round in a circle");
            }
            ListTablesResponse page = client.get(
                    paths.tables(namespace(namespace)),
                    Map.of("pageToken", token),
                    ListTablesResponse.class,
                    Map.of(),
                    ErrorHandlers.namespaceErrorHandler());
            page.validate();
            page.identifiers().forEach(table -> tables.put(table.name(), null));
            token = page.nextPageToken();
        } while (token != null && !token.isEmpty());
        return tables;
    }

    @Override
    public List<List<String>> partitions(TableName name) {
        return List.of();
    }

    @Override
    public void close() throws IOException {
        resources.close();
    }

    private static Namespace namespace(List<String> levels) {
        return Namespace.of(levels.toArray(String[]::new));
    }

    private static Entry entry(TableName name, String type, String location, Map<String, String> parameters) {
        return new Entry(name, type, location, "", parameters, Map.of(), Map.of(), false, false);
    }

    /** A server that cannot find a table's metadata file answers 404 too, which the library takes for no table. */
    private static final class TableErrors extends ErrorHandler {
        private final ErrorHandler usual = (ErrorHandler) ErrorHandlers.tableErrorHandler();

        @Override
        public ErrorResponse parseResponse(int code, String json) {
            return usual.parseResponse(code, json);
        }

        @Override
        public void accept(ErrorResponse error) {
            if (NotFoundException.class.getSimpleName().equals(error.type())) {
                throw new NotFoundException("it cannot find a file of the table: %s", error.message());
            }
            usual.accept(error);
        }
    }

    /** What is needed of the answer for a table. The rest of its metadata is read from storage. */
    record Loaded(
            @JsonProperty("metadata-location") @Nullable String metadataLocation,
            @Nullable Metadata metadata) implements RESTResponse {
        @Override
        public void validate() {}
    }

    record Metadata(@Nullable String location) {}
}
