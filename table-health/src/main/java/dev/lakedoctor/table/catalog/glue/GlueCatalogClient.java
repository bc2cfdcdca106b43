package dev.lakedoctor.table.catalog.glue;

import dev.lakedoctor.table.catalog.CatalogClient;
import dev.lakedoctor.table.catalog.RefusedTableException;
import dev.lakedoctor.table.catalog.TableCatalogSettings;
import dev.lakedoctor.table.catalog.TableName;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.GlueClientBuilder;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.GlueException;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;

/** The only code that holds a Glue client, and it makes three calls on one: GetTable, GetTables and GetPartitions. */
final class GlueCatalogClient implements CatalogClient {
    /** The SDK waits longer after each attempt that is throttled, for about half a minute in all. */
    private static final int ATTEMPTS = 7;

    private static final int LARGEST_PAGE = 1000;

    private final GlueClient glue;
    private final @Nullable String catalogId;

    private GlueCatalogClient(GlueClient glue, @Nullable String catalogId) {
        this.glue = glue;
        this.catalogId = catalogId;
    }

    static CatalogClient connect(TableCatalogSettings settings) {
        GlueClientBuilder client = GlueClient.builder()
                .region(Region.of(settings.region()))
                .credentialsProvider(
                        settings.accessKeyId() == null
                                ? DefaultCredentialsProvider.builder().build()
                                : StaticCredentialsProvider.create(
                                        AwsBasicCredentials.create(settings.accessKeyId(), settings.secretAccessKey())))
                .httpClientBuilder(ApacheHttpClient.builder()
                        .connectionTimeout(settings.patience())
                        .socketTimeout(settings.patience()))
                .overrideConfiguration(more -> more.retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                        .maxAttempts(ATTEMPTS)
                        .build()));
        if (settings.uri() != null) {
            client.endpointOverride(URI.create(settings.uri()));
        }
        return new GlueCatalogClient(client.build(), settings.catalogId());
    }

    @Override
    public Optional<Entry> table(TableName name) throws IOException {
        String database = CatalogClient.database(name.namespace());
        try {
            Table table = glue.getTable(request ->
                            request.catalogId(catalogId).databaseName(database).name(name.table()))
                    .table();
            return Optional.of(entry(database, table));
        } catch (EntityNotFoundException absent) {
            return Optional.empty();
        } catch (GlueException failure) {
            // The API does not declare this error for GetTable, so it comes with no class of its own.
            if ("AccessDeniedException".equals(failure.awsErrorDetails().errorCode())) {
                throw new RefusedTableException(failure);
            }
            throw failure;
        }
    }

    @Override
    public Map<String, @Nullable Entry> tables(List<String> namespace) throws IOException {
        String database = CatalogClient.database(namespace);
        Map<String, @Nullable Entry> tables = new HashMap<>();
        glue.getTablesPaginator(request -> request.catalogId(catalogId).databaseName(database))
                .forEach(page -> page.tableList().forEach(table -> tables.put(table.name(), entry(database, table))));
        return tables;
    }

    @Override
    public List<List<String>> partitions(TableName name) throws IOException {
        String database = CatalogClient.database(name.namespace());
        return glue
                .getPartitionsPaginator(request -> request.catalogId(catalogId)
                        .databaseName(database)
                        .tableName(name.table())
                        .excludeColumnSchema(true)
                        .maxResults(LARGEST_PAGE))
                .stream()
                .flatMap(page -> page.partitions().stream())
                .map(Partition::values)
                .toList();
    }

    @Override
    public void close() {
        glue.close();
    }

    private static Entry entry(String database, Table table) {
        StorageDescriptor storage = Objects.requireNonNullElseGet(
                table.storageDescriptor(), () -> StorageDescriptor.builder().build());
        return new Entry(
                new TableName(List.of(database), table.name()),
                Objects.toString(table.tableType(), ""),
                Objects.toString(storage.location(), ""),
                Objects.toString(storage.inputFormat(), ""),
                table.parameters(),
                storage.serdeInfo() == null ? Map.of() : storage.serdeInfo().parameters(),
                Stream.concat(storage.columns().stream(), table.partitionKeys().stream())
                        .collect(Collectors.toMap(
                                Column::name, column -> Objects.toString(column.type(), ""), (first, again) -> first)),
                !table.partitionKeys().isEmpty(),
                Objects.requireNonNullElse(storage.numberOfBuckets(), 0) > 0);
    }
}
