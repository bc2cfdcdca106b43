package dev.lakedoctor.cli.commands;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.table.catalog.ResolvedTable;
import dev.lakedoctor.table.catalog.TableName;
import dev.lakedoctor.web.tablecatalogs.CatalogConfiguration;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options by which a command takes a table's name in place of its path. */
final class CatalogOptions {
    @Option(
            names = "--catalog",
            paramLabel = "NAME",
            description =
                    "Take the first argument for a table's name, such as sales.orders, in this configured catalog.")
    @Nullable
    String name;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The YAML or properties file that names the catalogs. Default: LAKEDOCTOR_CONFIG.")
    @Nullable
    Path config;

    /** The table at this path or of this name, for a command that reads it by itself. */
    Located locate(Analyzer analyzer, String argument, Options options) {
        Optional<ResolvedTable> named = resolve(argument);
        try {
            return named.isPresent()
                    ? new Located(named.get().locate(analyzer), named.get().options(options))
                    : new Located(analyzer.locate(argument), options);
        } catch (IOException failure) {
            throw BadInputException.unreadable(argument, failure);
        }
    }

    /** A table, and the options to read it with. */
    record Located(Source source, Options options) {}

    /** The table of this name, or nothing without {@code --catalog}, when the argument is a path. */
    Optional<ResolvedTable> resolve(String argument) {
        if (name == null) {
            if (config != null) {
                throw new BadInputException("--config names catalogs, and does nothing without --catalog.");
            }
            return Optional.empty();
        }
        String usual = System.getenv("LAKEDOCTOR_CONFIG");
        Path file = config == null && usual != null && !usual.isBlank() ? Path.of(usual) : config;
        return Optional.of(CatalogConfiguration.load(file).named(name).resolve(TableName.parse(argument)));
    }
}
