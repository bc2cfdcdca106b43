package dev.lakedoctor.table.storage;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** S3Proxy over a folder of buckets, behind a front that notes each request's method and denies the bucket "denied". */
final class LoopbackS3 implements AutoCloseable {
    private final Set<String> methods = ConcurrentHashMap.newKeySet();
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Path work;
    private final int port;
    private final Process process;
    private final HttpServer front;

    LoopbackS3(Path buckets, Path work) throws IOException, InterruptedException {
        this.work = work;
        port = freePort();
        Path settings = Files.writeString(work.resolve("s3proxy.conf"), """
                s3proxy.endpoint=http://127.0.0.1:%d
                s3proxy.authorization=none
                s3proxy.ignore-unknown-headers=true
                jclouds.provider=filesystem
                jclouds.identity=dummy
                jclouds.credential=dummy
                jclouds.filesystem.basedir=%s
                """.formatted(port, buckets));
        Files.writeString(work.resolve("core-site.xml"), """
                <configuration>
                  <property><name>fs.s3a.aws.credentials.provider</name>
                    <value>org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider</value></property>
                  <property><name>fs.s3a.access.key</name><value>dummy</value></property>
                  <property><name>fs.s3a.secret.key</name><value>dummy</value></property>
                  <property><name>fs.s3a.retry.limit</name><value>1</value></property>
                </configuration>
                """);
        System.setProperty("aws.disableEc2Metadata", "true");
        System.setProperty("sun.net.httpserver.nodelay", "true");
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-jar",
                        "target/test-tools/s3proxy.jar",
                        "--properties",
                        settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(work.resolve("s3proxy.log").toFile())
                .start();
        awaitStart();
        front = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        front.createContext("/", this::forward);
        front.start();
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    Map<String, String> environment() {
        return environment(front.getAddress().getPort());
    }

    Map<String, String> environment(int endpointPort) {
        return Map.of(
                "AWS_ENDPOINT_URL",
                "http://127.0.0.1:" + endpointPort,
                "AWS_REGION",
                "us-east-1",
                "HADOOP_CONF_DIR",
                work.toString());
    }

    Set<String> methods() {
        return methods;
    }

    @Override
    public void close() {
        front.stop(0);
        process.destroyForcibly();
    }

    private void awaitStart() throws IOException, InterruptedException {
        while (process.isAlive()) {
            try (Socket unused = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return;
            } catch (IOException notYet) {
                Thread.sleep(100);
            }
        }
        throw new IOException("S3Proxy did not start: " + Files.readString(work.resolve("s3proxy.log")));
    }

    private void forward(HttpExchange exchange) throws IOException {
        try (exchange) {
            methods.add(exchange.getRequestMethod());
            if (exchange.getRequestURI().getPath().startsWith("/denied")) {
                exchange.sendResponseHeaders(403, -1);
                return;
            }
            HttpRequest.Builder request = HttpRequest.newBuilder(
                            URI.create("http://127.0.0.1:" + port + exchange.getRequestURI()))
                    .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.noBody());
            if (exchange.getRequestHeaders().containsKey("Range")) {
                request.header("Range", exchange.getRequestHeaders().getFirst("Range"));
            }
            HttpResponse<byte[]> response = client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            response.headers().map().forEach(exchange.getResponseHeaders()::put);
            exchange.getResponseHeaders().remove("Transfer-Encoding");
            exchange.sendResponseHeaders(
                    response.statusCode(), response.body().length == 0 ? -1 : response.body().length);
            exchange.getResponseBody().write(response.body());
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}
