package dev.lakedoctor.core.failure;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.log.Log;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.failure.Fate.End;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every error in the evidence, by the attempt of the application that it belongs to. */
final class Errors {
    private final Attempt last;
    private final List<Attempt> earlier = new ArrayList<>();

    private Errors(Facts facts) {
        TreeMap<String, List<Log>> byAttempt = new TreeMap<>();
        List<Log> logs = new ArrayList<>();
        for (Log log : facts.logs()) {
            String container = log.container();
            if (container != null && container.startsWith("container_")) {
                // A container's name ends with the attempt's number and its own.
                byAttempt
                        .computeIfAbsent(
                                container.substring(0, container.lastIndexOf('_')), unused -> new ArrayList<>())
                        .add(log);
            } else {
                logs.add(log);
            }
        }
        Optional.ofNullable(byAttempt.pollLastEntry()).ifPresent(attempt -> logs.addAll(attempt.getValue()));
        last = new Attempt(facts.lastRun().orElse(null), logs);
        facts.runs()
                .subList(0, Math.max(0, facts.runs().size() - 1))
                .forEach(run -> earlier.add(new Attempt(run, List.of())));
        byAttempt.values().forEach(attempt -> earlier.add(new Attempt(null, attempt)));
    }

    static Errors of(Context context) {
        return context.derive(context.facts(), Errors.class, Errors::new);
    }

    /** Whether the evidence shows the last attempt meeting an error that it did not get over. */
    boolean explainTheEnd() {
        return last.fate.filter(fate -> fate.end() != End.RETRIED).isPresent();
    }

    List<Draft> findings(Context context) {
        List<Draft> findings = new ArrayList<>();
        Set<String> told = new HashSet<>();
        last.fate.ifPresent(fate -> {
            Inquest inquest = last.inquest(fate);
            told.add(inquest.cause().id());
            findings.add(Account.of(new Scene(inquest, last.run, context), fate.end()));
        });
        for (Attempt attempt : earlier) {
            attempt.fate
                    .filter(fate -> fate.end() == End.FATAL)
                    .map(attempt::inquest)
                    .filter(inquest -> told.add(inquest.cause().id()))
                    .ifPresent(inquest ->
                            findings.add(Account.of(new Scene(inquest, attempt.run, context), End.EARLIER_ATTEMPT)));
        }
        last.logs.stream()
                .flatMap(log -> log.incidents().stream())
                .filter(incident -> incident.isBenign() && told.add(incident.id()))
                .filter(incident -> !incident.id().equals("source/no-new-data") || !explainTheEnd())
                .forEach(incident -> findings.add(
                        Account.of(new Scene(new Inquest(incident, List.of()), null, context), End.WENT_ON)));
        return findings;
    }

    private static final class Attempt {
        private final @Nullable Run run;
        private final List<LogIncidents> logs;
        private final Optional<RunIncidents> events;
        private final Optional<Fate> fate;

        Attempt(@Nullable Run run, List<Log> texts) {
            this.run = run;
            Set<Circumstance> platform = run == null ? Set.of() : Scene.platform(run);
            logs = texts.stream().map(log -> new LogIncidents(log, platform)).toList();
            events = Optional.ofNullable(run).map(found -> new RunIncidents(found, platform));
            boolean hasEnded = run != null && run.coverage().ended();
            // Where a driver's log shows its job getting on, what its executors logged was got over.
            boolean driverGotOn =
                    texts.stream().anyMatch(log -> log.role() == Log.Role.DRIVER && log.ending() != Log.Ending.UNSEEN);
            Stream<Fate> ofLogs = logs.stream()
                    .filter(log -> !driverGotOn || log.log().role() != Log.Role.EXECUTOR)
                    .flatMap(log -> log.fate(hasEnded).stream());
            fate = Stream.concat(ofLogs, events.flatMap(RunIncidents::fate).stream())
                    .min(Comparator.comparing(Fate::end)
                            .thenComparing(found -> found.incident().site().inEventLog())
                            .thenComparingInt(found -> -found.incident().worth()));
        }

        Inquest inquest(Fate found) {
            List<Incident> all = new ArrayList<>();
            logs.forEach(log -> all.addAll(log.incidents()));
            events.ifPresent(log -> all.addAll(log.incidents()));
            return new Inquest(found.incident(), all);
        }
    }
}
