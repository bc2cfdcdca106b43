package dev.lakedoctor.cli.startup;

import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;

/**
 * Looks for lakedoctor's plug-ins in lakedoctor's own jars alone, since looking in every jar costs as much as reading
 * 100 MB of event log. Classes and all other resources come from the class path as usual, but for Google's connector,
 * whose large jar is opened only when Hadoop asks for it.
 */
public final class OwnJarsClassLoader extends URLClassLoader {
    private final ClassLoader gcsConnector;

    private OwnJarsClassLoader(ClassLoader parent) throws MalformedURLException {
        super(new URL[0], parent);
        String jar = System.getProperty("lakedoctor.gcsConnector", "");
        gcsConnector = jar.isEmpty()
                ? parent
                : new URLClassLoader(new URL[] {new File(jar).toURI().toURL()}, parent);
    }

    /** Applies to this thread and those that it starts, if the launcher has named the jars. */
    public static void install() throws MalformedURLException {
        String jars = System.getProperty("lakedoctor.providers");
        if (jars != null) {
            OwnJarsClassLoader loader = new OwnJarsClassLoader(OwnJarsClassLoader.class.getClassLoader());
            for (String jar : jars.split(File.pathSeparator, -1)) {
                loader.addURL(new File(jar).toURI().toURL());
            }
            Thread.currentThread().setContextClassLoader(loader);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return name.startsWith("com.google.cloud.hadoop.") ? gcsConnector.loadClass(name) : super.findClass(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return name.startsWith("META-INF/services/dev.lakedoctor.")
                ? findResources(name)
                : getParent().getResources(name);
    }
}
