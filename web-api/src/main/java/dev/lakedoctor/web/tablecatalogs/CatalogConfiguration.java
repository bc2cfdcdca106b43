package dev.lakedoctor.web.tablecatalogs;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.table.catalog.TableCatalogSettings;
import dev.lakedoctor.table.catalog.TableCatalogs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.boot.env.PropertySourceLoader;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.io.FileSystemResource;

/** Reads {@code lakedoctor.catalogs}. The service and the command line both do it here, so one file serves both. */
@Configuration(proxyBeanMethods = false)
public class CatalogConfiguration {

    /** The catalogs of the environment's variables and of a file of the service's settings, without starting it. */
    public static TableCatalogs load(@Nullable Path file) {
        ConfigurableEnvironment environment = new StandardEnvironment();
        if (file != null) {
            if (!Files.isRegularFile(file) || !file.toString().matches(".*\\.(ya?ml|properties)")) {
                throw new BadInputException(file + ": --config needs a .yaml, .yml or .properties file that exists.");
            }
            PropertySourceLoader loader = file.toString().endsWith(".properties")
                    ? new PropertiesPropertySourceLoader()
                    : new YamlPropertySourceLoader();
            try {
                loader.load("--config", new FileSystemResource(file))
                        .forEach(environment.getPropertySources()::addLast);
            } catch (IOException | RuntimeException failure) {
                // A parser's message quotes the lines around its fault, which may hold a secret.
                String place = String.valueOf(failure.getMessage())
                        .lines()
                        .filter(line -> line.matches(" in .*, line \\d+, column \\d+:"))
                        .map(line -> line.substring(line.lastIndexOf(", line "), line.length() - 1))
                        .reduce("", (earlier, later) -> later);
                throw new BadInputException(file + place + ": it cannot be read as a file of settings.");
            }
        }
        ConfigurationPropertySources.attach(environment);
        return new CatalogConfiguration().tableCatalogs(environment);
    }

    @Bean
    TableCatalogs tableCatalogs(Environment environment) {
        try {
            return new TableCatalogs(Binder.get(environment)
                    .bind(
                            "lakedoctor.catalogs",
                            Bindable.mapOf(String.class, TableCatalogSettings.class),
                            new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter()))
                    .orElse(Map.of()));
        } catch (BindException failure) {
            Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
            throw new BadInputException(
                    cause instanceof UnboundConfigurationPropertiesException unknown
                            ? unknown.getUnboundProperties().stream()
                                    .map(setting -> setting.getName().toString())
                                    .collect(Collectors.joining(", ", "A catalog has no such setting as ", "."))
                            : "The setting " + failure.getName() + " cannot be used: " + cause.getMessage());
        }
    }
}
