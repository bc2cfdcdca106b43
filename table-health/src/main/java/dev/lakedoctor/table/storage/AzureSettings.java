package dev.lakedoctor.table.storage;

import java.io.IOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** ABFS's configuration for one storage account: its credentials, and nothing that makes the connector write. */
final class AzureSettings {
    private static final String AUTH_TYPE = "fs.azure.account.auth.type";
    private static final String KEY = "fs.azure.account.key";

    /** The public, Chinese and US government clouds, accounts in DNS zones, and OneLake. */
    private static final Pattern AZURE_HOST = Pattern.compile("[a-z0-9.-]{1,100}\\.(?:dfs|blob)\\."
            + "(?:core\\.(?:windows\\.net|chinacloudapi\\.cn|usgovcloudapi\\.net)|storage\\.azure\\.net"
            + "|fabric\\.microsoft\\.com)");

    private static final Map<String, String> NO_WRITES = Map.of(
            "fs.azure.createRemoteFileSystemDuringInitialization", "false",
            // Below these folders a listing finishes another client's rename. No path has two slashes in a row.
            "fs.azure.atomic.rename.key", "/none//",
            // It would report its own statistics to the account, or to another.
            "fs.azure.metrics.collection.enabled", "false");

    private AzureSettings() {}

    static Configuration of(URI root, Configuration shared, Map<String, String> environment) throws IOException {
        String[] authority = containerAndHost(root);
        String host = authority[1];
        Configuration configuration = withoutWrites(root, shared);
        if (!hasCredentials(configuration, authority[0], host)) {
            credentials(host, environment).forEach((name, value) -> configuration.set(name + "." + host, value));
        }
        return configuration;
    }

    /** A copy of the settings, with their credentials as they are. */
    static Configuration withoutWrites(URI root, Configuration shared) throws IOException {
        String host = containerAndHost(root)[1];
        Configuration configuration = new Configuration(shared);
        NO_WRITES.forEach((name, value) -> {
            configuration.set(name, value);
            configuration.set(name + "." + host, value);
        });
        return configuration;
    }

    private static String[] containerAndHost(URI root) throws IOException {
        String[] authority = String.valueOf(root.getRawAuthority()).split("@", -1);
        if (authority.length != 2 || authority[0].isEmpty()) {
            throw new IOException("an Azure path has the form abfss://CONTAINER@ACCOUNT.dfs.core.windows.net/FOLDER");
        }
        return authority;
    }

    private static boolean hasCredentials(Configuration configuration, String container, String host)
            throws IOException {
        for (String name : List.of(AUTH_TYPE, KEY, "fs.azure.account.keyprovider")) {
            for (String scope : List.of("", "." + host, "." + container + "." + host)) {
                if (configuration.getPassword(name + scope) != null) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A path can come from a log or a table's metadata, so what the environment offers is sent to Azure alone. */
    private static Map<String, String> credentials(String host, Map<String, String> environment)
            throws AccessDeniedException {
        if (!AZURE_HOST.matcher(host).matches()) {
            throw new AccessDeniedException(
                    null, null, host + " is not a host of Azure Storage, so its credentials must be in core-site.xml");
        }
        boolean isOurs = HadoopSettings.first(environment, "AZURE_STORAGE_ACCOUNT", "AZURE_STORAGE_ACCOUNT_NAME")
                .map(account -> host.startsWith(account.strip() + "."))
                .orElse(true);
        Optional<String> key = HadoopSettings.first(environment, "AZURE_STORAGE_KEY", "AZURE_STORAGE_ACCOUNT_KEY");
        Optional<String> signature = HadoopSettings.first(environment, "AZURE_STORAGE_SAS_TOKEN");
        if (isOurs && key.isPresent()) {
            return Map.of(AUTH_TYPE, "SharedKey", KEY, key.get().strip());
        }
        if (isOurs && signature.isPresent()) {
            return Map.of(
                    AUTH_TYPE,
                    "SAS",
                    "fs.azure.sas.fixed.token",
                    signature.get().strip().replaceFirst("^\\?", ""));
        }
        return Map.of(AUTH_TYPE, "Custom", "fs.azure.account.oauth.provider.type", AzureIdentity.class.getName());
    }
}
