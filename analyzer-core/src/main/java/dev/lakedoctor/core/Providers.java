package dev.lakedoctor.core;

import dev.lakedoctor.core.evidence.Reader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Enumeration;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Finds the readers, storages and rule sets on the class path. Looking in every jar costs as much as reading 100 MB of
 * event log, so the launcher names the few that have any in the system property {@code lakedoctor.providers}.
 */
public final class Providers {
    private static final String JARS = "lakedoctor.providers";

    private Providers() {}

    /** Every reader, in the order in which they are to be asked. */
    public static List<Reader> readers() {
        List<Reader> readers = of(Reader.class);
        readers.sort(Comparator.comparingInt(Reader::order));
        return readers;
    }

    static <T> List<T> of(Class<T> type) {
        String jars = System.getProperty(JARS);
        ClassLoader all = Providers.class.getClassLoader();
        if (jars == null) {
            return load(type, all);
        }
        try (URLClassLoader few = new NamedJars(jars, all)) {
            return load(type, few);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static <T> List<T> load(Class<T> type, ClassLoader loader) {
        List<T> found = new ArrayList<>();
        for (T provider : ServiceLoader.load(type, loader)) {
            found.add(provider);
        }
        return found;
    }

    /** Lists resources of its own jars alone, while classes come from its parent as ever. */
    private static final class NamedJars extends URLClassLoader {
        NamedJars(String jars, ClassLoader parent) throws MalformedURLException {
            super(new URL[0], parent);
            for (String jar : jars.split(File.pathSeparator, -1)) {
                addURL(new File(jar).toURI().toURL());
            }
        }

        @Override
        public Enumeration<URL> getResources(String name) throws IOException {
            return findResources(name);
        }
    }
}
