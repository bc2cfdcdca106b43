package dev.lakedoctor.table.catalog.hive;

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
import org.apache.hadoop.hive.metastore.api.ClientCapabilities;
import org.apache.hadoop.hive.metastore.api.ClientCapability;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/**
 * The only code that holds a metastore's client, and it makes four calls on one. It is the client that Thrift
 * generates: Hive's own wrapper also calls {@code set_ugi} and {@code shutdown}, and needs all of Hadoop.
 */
final class MetastoreClient implements CatalogClient {
    private static final short ALL = -1;

    private final TTransport transport;
    private final ThriftHiveMetastore.Client metastore;

    private MetastoreClient(TTransport transport) {
        this.transport = transport;
        this.metastore = new ThriftHiveMetastore.Client(new TBinaryProtocol(transport));
    }

    static CatalogClient connect(URI server, TableCatalogSettings settings) throws IOException {
        return new MetastoreClient(MetastoreTransport.open(server, settings));
    }

    @Override
    public Optional<Entry> table(TableName name) throws IOException {
        GetTableRequest request = new GetTableRequest(CatalogClient.database(name.namespace()), name.table());
        // Hive 3 refuses to describe an insert-only table to a client that does not say this.
        request.setCapabilities(new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES)));
        try {
            return Optional.of(entry(metastore.get_table_req(request).getTable()));
        } catch (NoSuchObjectException absent) {
            return Optional.empty();
        } catch (MetaException refused) {
            throw new RefusedTableException(refused);
        } catch (TException failure) {
            throw explained(failure);
        }
    }

    @Override
    public Map<String, @Nullable Entry> tables(List<String> namespace) throws IOException {
        String database = CatalogClient.database(namespace);
        try {
            Map<String, @Nullable Entry> tables = new HashMap<>();
            metastore.get_all_tables(database).forEach(name -> tables.put(name, null));
            if (tables.isEmpty()) {
                // A database that does not exist is listed as empty.
                metastore.get_database(database);
            }
            return tables;
        } catch (NoSuchObjectException absent) {
            throw new IOException("it has no such database");
        } catch (TException failure) {
            throw explained(failure);
        }
    }

    /** The values stay escaped as they are in a partition's name. */
    @Override
    public List<List<String>> partitions(TableName name) throws IOException {
        try {
            return metastore.get_partition_names(CatalogClient.database(name.namespace()), name.table(), ALL).stream()
                    .map(partition -> Stream.of(partition.split("/", -1))
                            .map(level -> level.substring(level.indexOf('=') + 1))
                            .toList())
                    .toList();
        } catch (TException failure) {
            throw explained(failure);
        }
    }

    @Override
    public void close() {
        transport.close();
    }

    private static Entry entry(Table table) {
        StorageDescriptor storage = Objects.requireNonNullElseGet(table.getSd(), StorageDescriptor::new);
        SerDeInfo serde = Objects.requireNonNullElseGet(storage.getSerdeInfo(), SerDeInfo::new);
        return new Entry(
                new TableName(List.of(table.getDbName()), table.getTableName()),
                Objects.toString(table.getTableType(), ""),
                Objects.toString(storage.getLocation(), ""),
                Objects.toString(storage.getInputFormat(), ""),
                Objects.requireNonNullElse(table.getParameters(), Map.of()),
                Objects.requireNonNullElse(serde.getParameters(), Map.of()),
                Stream.of(storage.getCols(), table.getPartitionKeys())
                        .filter(Objects::nonNull)
                        .flatMap(List::stream)
                        .collect(Collectors.toMap(
                                FieldSchema::getName,
                                column -> Objects.toString(column.getType(), ""),
                                (first, again) -> first)),
                table.getPartitionKeysSize() > 0,
                storage.getNumBuckets() > 0);
    }

    private static IOException explained(TException failure) {
        if (failure instanceof TApplicationException refused
                && refused.getType() == TApplicationException.UNKNOWN_METHOD) {
            return new IOException("it must be of Hive 2.3 or later", failure);
        }
        return new IOException(
                failure instanceof TTransportException
                        ? "it gave no answer. A metastore that needs kerberos-principal or tls does so too"
                        : "it refused",
                failure);
    }
}
