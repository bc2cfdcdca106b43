package dev.lakedoctor.cli;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.example.Example;
import dev.lakedoctor.core.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;

@Command(name = "demo", description = "Run the dashboard, with three built-in examples diagnosed.")
final class DemoCommand implements Callable<Integer> {
    @Mixin
    ServeCommand serve = new ServeCommand();

    @Override
    public Integer call() throws IOException, InterruptedException {
        String url = serve.start();
        HttpClient client =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
        for (Example example : Example.list()) {
            JsonNode analysis = diagnose(client, url + "/api/v1", example);
            System.out.println(example.title() + ": " + analysis.path("summary").asString());
            System.out.println("  " + url + "/analyses/" + analysis.path("id").asString());
        }
        System.out.println("lakedoctor is ready at " + url);
        return ServeCommand.untilStopped();
    }

    /** The example's analysis from an earlier start, or else a new one. */
    private static JsonNode diagnose(HttpClient client, String api, Example example)
            throws IOException, InterruptedException {
        String title = URLEncoder.encode(example.title(), StandardCharsets.UTF_8);
        JsonNode earlier = send(client, "GET", api + "/analyses?source=example&status=done&q=" + title)
                .path("items");
        return earlier.isEmpty()
                ? send(client, "POST", api + "/examples/" + example.name() + "/analyses?wait=true")
                : earlier.get(0);
    }

    private static JsonNode send(HttpClient client, String method, String url)
            throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
        JsonNode body = Json.read(response.body(), JsonNode.class);
        if (response.statusCode() >= 300) {
            throw new BadInputException("The service refused the examples: "
                    + body.path("detail").asString() + " Run `lakedoctor serve`, and open them from its start page.");
        }
        return body;
    }
}
