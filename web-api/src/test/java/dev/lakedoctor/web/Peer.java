package dev.lakedoctor.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;

/** A loopback HTTP server for the service to call. A path answers 404 until it is told otherwise. */
public final class Peer implements AutoCloseable {
    private final HttpServer server;
    private final Map<String, Callable<Reply>> replies = new ConcurrentHashMap<>();
    private final List<Call> calls = new CopyOnWriteArrayList<>();

    public Peer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", exchange -> {
            try (exchange) {
                String path = exchange.getRequestURI().getPath();
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                Reply reply = replies.getOrDefault(path, () -> Reply.of(404)).call();
                calls.add(new Call(path, exchange.getRequestHeaders(), body, reply.status()));
                exchange.sendResponseHeaders(
                        reply.status(),
                        reply.body().size() == 0 ? -1 : reply.body().size());
                reply.body().writeTo(exchange.getResponseBody());
            } catch (Exception failure) {
                throw new IOException(failure);
            }
        });
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public void on(String path, Callable<Reply> reply) {
        replies.put(path, reply);
    }

    /** Has a path answer with the text, but only once the latch that this gives is counted down. */
    public CountDownLatch hold(String path, String text) {
        CountDownLatch release = new CountDownLatch(1);
        on(path, () -> {
            release.await();
            return Reply.of(text.getBytes(UTF_8));
        });
        return release;
    }

    /** The calls to a path that got a status, in order. */
    public List<Call> calls(String path, int status) {
        return calls.stream()
                .filter(call -> call.path().equals(path) && call.status() == status)
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    public record Call(String path, Headers headers, String body, int status) {}

    public record Reply(int status, ByteArrayOutputStream body) {
        public static Reply of(int status) {
            return new Reply(status, new ByteArrayOutputStream());
        }

        public static Reply of(byte[] body) {
            Reply reply = of(200);
            reply.body.writeBytes(body);
            return reply;
        }
    }
}
