package dev.lakedoctor.spark.launch;

import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads lakedoctor and its libraries from the jars inside the job's jar, in preference to the cluster's versions. Spark,
 * Hadoop and SLF4J are not among them, and so are shared. Relocating could not do this: the codecs' native code names
 * their classes, and so do Hudi's Avro schemas.
 */
public final class JobClassLoader extends URLClassLoader {
    private static final String LIBRARIES = "lakedoctor-lib/";
    private static final String SHARED = JobClassLoader.class.getPackageName() + ".";

    /** What our release of one of these lacks must not come from the cluster's release. */
    private static final List<String> NEVER_SHARED =
            List.of("org.apache.hudi.", "org.apache.iceberg.", "io.delta.", "org.apache.avro.", "org.apache.parquet.");

    private static @Nullable JobClassLoader instance;

    static {
        registerAsParallelCapable();
    }

    private JobClassLoader(URL[] jars) {
        super("lakedoctor", jars, JobClassLoader.class.getClassLoader());
    }

    /** This JVM's loader. The first call copies the jars to the temporary folder, where they stay until the JVM ends. */
    static synchronized JobClassLoader get() {
        if (instance == null) {
            try {
                instance = new JobClassLoader(unpack());
            } catch (IOException | URISyntaxException failure) {
                throw new IllegalStateException(
                        "lakedoctor could not unpack its libraries into java.io.tmpdir", failure);
            }
        }
        return instance;
    }

    private static URL[] unpack() throws IOException, URISyntaxException {
        Path own = Path.of(JobClassLoader.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path folder = Files.createTempDirectory("lakedoctor-");
        folder.toFile().deleteOnExit();
        List<URL> jars = new ArrayList<>();
        try (JarFile job = new JarFile(own.toFile())) {
            for (JarEntry entry : Collections.list(job.entries())) {
                if (entry.getName().startsWith(LIBRARIES) && !entry.isDirectory()) {
                    Path copy = folder.resolve(entry.getName().substring(LIBRARIES.length()));
                    copy.toFile().deleteOnExit();
                    Files.copy(job.getInputStream(entry), copy);
                    jars.add(copy.toUri().toURL());
                }
            }
        }
        return jars.toArray(URL[]::new);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("java.") || name.startsWith(SHARED)) {
            return getParent().loadClass(name);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            try {
                return loaded == null ? findClass(name) : loaded;
            } catch (ClassNotFoundException notOurs) {
                if (NEVER_SHARED.stream().anyMatch(name::startsWith)) {
                    throw notOurs;
                }
            }
        }
        return getParent().loadClass(name);
    }

    @Override
    public @Nullable URL getResource(String name) {
        URL own = findResource(name);
        return own == null ? getParent().getResource(name) : own;
    }

    /** The cluster's service files name classes that implement its interfaces and not ours, so the two are never joined. */
    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return findResource(name) == null ? getParent().getResources(name) : findResources(name);
    }
}
