package dev.lakedoctor.table.storage;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.security.UserGroupInformation;

/** Hadoop's configuration: our defaults, then the user's site files, then AWS's variables, then system properties. */
public final class HadoopSettings {
    private static final String PRINCIPAL = "LAKEDOCTOR_KERBEROS_PRINCIPAL";
    private static final String KEYTAB = "LAKEDOCTOR_KERBEROS_KEYTAB";

    private HadoopSettings() {}

    static Configuration from(Map<String, String> environment) {
        Configuration configuration = new HdfsConfiguration();
        configuration.addResource(HadoopSettings.class.getResource("defaults.xml"));
        first(environment, "HADOOP_CONF_DIR")
                .ifPresent(folder -> Stream.of("core-site.xml", "hdfs-site.xml")
                        .map(name -> Path.of(folder, name).toAbsolutePath())
                        .filter(Files::exists)
                        .forEach(file -> configuration.addResource(new org.apache.hadoop.fs.Path(file.toUri()))));
        first(environment, "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL").ifPresent(endpoint -> {
            configuration.set("fs.s3a.endpoint", endpoint);
            configuration.setBoolean("fs.s3a.path.style.access", true);
        });
        first(environment, "AWS_REGION", "AWS_DEFAULT_REGION")
                .ifPresent(region -> configuration.set("fs.s3a.endpoint.region", region));
        for (String name : System.getProperties().stringPropertyNames()) {
            if (Stream.of("fs.", "dfs.", "ipc.", "hadoop.").anyMatch(name::startsWith)) {
                configuration.set(name, System.getProperty(name));
            }
        }
        // S3A could otherwise be told to abort a bucket's unfinished uploads as it connects, which is a write.
        configuration.setBoolean("fs.s3a.multipart.purge", false);
        // Google's connector could be told to write to Cloud Logging and Cloud Monitoring, as its gRPC client does.
        configuration.setBoolean("fs.gs.cloud.logging.enable", false);
        configuration.set("fs.gs.metrics.sink", "NONE");
        configuration.set("fs.gs.client.type", "HTTP_API_CLIENT");
        // Closed on SIGTERM, a file system would make a reading that is under way report its files as unreadable.
        configuration.setBoolean("fs.automatic.close", false);
        return configuration;
    }

    /** Who signs in to a metastore with Kerberos: the same user who reads storage. */
    public static synchronized UserGroupInformation kerberosUser(Map<String, String> environment) throws IOException {
        if (!UserGroupInformation.isInitialized() || !UserGroupInformation.isSecurityEnabled()) {
            Configuration configuration = from(environment);
            configuration.set("hadoop.security.authentication", "kerberos");
            logIn(environment, configuration);
        }
        UserGroupInformation user = UserGroupInformation.getLoginUser();
        if (!user.hasKerberosCredentials()) {
            throw new IOException("Kerberos needs a ticket from kinit, or " + PRINCIPAL + " and " + KEYTAB);
        }
        user.checkTGTAndReloginFromKeytab();
        return user;
    }

    /** Logs in from a keytab if one is named. Otherwise Hadoop takes the ticket cache, or the user's name. */
    static void logIn(Map<String, String> environment, Configuration configuration) throws IOException {
        Optional<String> principal = first(environment, PRINCIPAL);
        Optional<String> keytab = first(environment, KEYTAB);
        if (principal.isPresent() != keytab.isPresent()) {
            throw new IOException("a Kerberos login needs both " + PRINCIPAL + " and " + KEYTAB);
        }
        if (principal.isPresent()) {
            configuration.set("hadoop.security.authentication", "kerberos");
        }
        try {
            UserGroupInformation.setConfiguration(configuration);
            if (principal.isPresent()) {
                UserGroupInformation.loginUserFromKeytab(principal.get(), keytab.orElseThrow());
            }
        } catch (IOException | IllegalArgumentException refused) {
            throw new AccessDeniedException(
                    null,
                    null,
                    "the Kerberos login failed ("
                            + String.valueOf(refused.getMessage()).strip() + ")");
        }
    }

    static Optional<String> first(Map<String, String> environment, String... names) {
        return List.of(names).stream()
                .flatMap(name -> Stream.ofNullable(environment.get(name)))
                .filter(value -> !value.isBlank())
                .findFirst();
    }
}
