package dev.lakedoctor.web.alerts;

import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Filter;
import dev.lakedoctor.web.database.Row;
import io.swagger.v3.oas.annotations.Operation;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
class AlertRoutes {
    private static final String UNROUTED = """
            (select chain.*, coalesce(jobs.name, tables.name) as subject, coalesce(jobs.owner, tables.owner) as owner
            from open_chains chain left join jobs on jobs.id = job_id left join tables on tables.id = table_id
            where not exists (select from alerts where chain_id = chain.id)) unrouted""";

    private final Database database;
    private final AlertSettings settings;
    private final AlertSender sender;
    private final DashboardLinks links;

    AlertRoutes(Database database, AlertSettings settings, AlertSender sender, DashboardLinks links) {
        this.database = database;
        this.settings = settings;
        this.sender = sender;
        this.links = links;
    }

    @Operation(summary = "List alerts with their delivery status, newest first")
    @GetMapping("/alerts")
    Page<Alert> listAlerts(
            @RequestParam(required = false) Alert.@Nullable State state, @ParameterObject Paging paging) {
        Filter filter = new Filter().when(true, "kind = 'chain'").where("state = ?", state);
        return database.page("alerts", filter, "number desc", paging, Row.as(Alert.class));
    }

    @Operation(summary = "List the configured destinations of alerts, with what each takes and whether it is failing")
    @GetMapping("/alert-destinations")
    Page<DestinationStatus> listAlertDestinations(@ParameterObject Paging paging) {
        return Page.of(settings.destinations().stream().map(sender::status).toList(), paging);
    }

    @Operation(summary = "List the open chains of findings that no destination took, the most severe first")
    @GetMapping("/unrouted-chains")
    Page<UnroutedChain> listUnroutedChains(@ParameterObject Paging paging) {
        return database.page(
                UNROUTED, new Filter(), "severity <> 'critical', subject, id", paging, Row.as(UnroutedChain.class));
    }

    @Operation(summary = "Send a test message to a configured destination, once and at once. It needs the role admin")
    @PostMapping("/test-messages")
    Delivery sendTestMessage(@RequestBody TestRequest request) {
        Destination destination = Optional.ofNullable(request.destination())
                .flatMap(settings::named)
                .orElseThrow(
                        () -> Problem.NOT_FOUND.because("The configuration has no alert destination of that name."));
        UUID id = UUID.randomUUID();
        String title = "Test message for the destination " + destination.name();
        String link = links.to("/alerts");
        return sender.send(
                destination,
                new Message(
                        id,
                        id,
                        title,
                        List.of("An administrator sent this to check that messages arrive. Nothing is wrong."),
                        link,
                        new TestBody("test", Instant.now(), title, link)));
    }

    /** The name of a destination. */
    record TestRequest(@Nullable String destination) {}

    private record TestBody(String event, Instant at, String title, String link) {}
}
