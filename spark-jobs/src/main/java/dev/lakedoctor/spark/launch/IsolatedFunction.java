package dev.lakedoctor.spark.launch;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.UncheckedIOException;
import java.util.Iterator;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.jspecify.annotations.Nullable;

/** Carries a function to the executors, where Spark could not load its class by itself. */
public final class IsolatedFunction<T> implements FlatMapFunction<T, String> {
    private static final long serialVersionUID = 1L;

    private final byte[] serialized;
    private transient @Nullable FlatMapFunction<T, String> function;

    public IsolatedFunction(FlatMapFunction<T, String> function) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(function);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        serialized = bytes.toByteArray();
    }

    @Override
    @SuppressWarnings("unchecked")
    public Iterator<String> call(T input) throws Exception {
        if (function == null) {
            try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(serialized)) {
                @Override
                protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
                    return Class.forName(type.getName(), false, JobClassLoader.get());
                }
            }) {
                function = (FlatMapFunction<T, String>) in.readObject();
            }
        }
        return function.call(input);
    }
}
