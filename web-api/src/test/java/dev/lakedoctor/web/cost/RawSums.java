package dev.lakedoctor.web.cost;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A run's cost and waste, worked out from its raw events by the method in docs/cost.md, with none of the product's code. */
record RawSums(
        String team, double paidCore, double usedCore, double paidMemory, String cause, double core, double memory) {
    private static final double HOUR = 3_600_000;

    /** For a YARN log in cluster mode, with sizes in one unit, that has at most one cause of waste. */
    static RawSums of(String log) {
        Map<String, List<JsonNode>> events = log.lines()
                .map(JsonMapper.shared()::readTree)
                .collect(Collectors.groupingBy(
                        event -> event.get("Event").asString().replace("SparkListener", "")));
        JsonNode settings = events.get("EnvironmentUpdate").get(0).get("Spark Properties");
        JsonNode ending = events.get("ApplicationEnd").get(0);
        long end = ending.get("Timestamp").asLong();
        double hours =
                (end - events.get("ApplicationStart").get(0).get("Timestamp").asLong()) / HOUR;
        double container = withOverhead(amount(settings, "spark.executor.memory"));
        double driverMemory = withOverhead(amount(settings, "spark.driver.memory") / 1024);
        double driverCores = amount(settings, "spark.driver.cores");
        double executorCore = 0;
        double executorMemory = 0;
        for (JsonNode added : events.get("ExecutorAdded")) {
            long removed = events.getOrDefault("ExecutorRemoved", List.of()).stream()
                    .filter(event -> event.get("Executor ID").equals(added.get("Executor ID")))
                    .mapToLong(event -> event.get("Timestamp").asLong())
                    .findFirst()
                    .orElse(end);
            double life = (removed - added.get("Timestamp").asLong()) / HOUR;
            executorCore += life * added.at("/Executor Info/Total Cores").asInt();
            executorMemory += life * container;
        }
        List<JsonNode> tasks = events.get("TaskEnd");
        double used = (sum(tasks, "/Task Info/Finish Time") - sum(tasks, "/Task Info/Launch Time")) / HOUR;
        double paidCore = executorCore + hours * driverCores;
        double paidMemory = executorMemory + hours * driverMemory;
        String team = settings.get("spark.team").asString();
        List<JsonNode> spilling = tasks.stream()
                .filter(task -> task.at("/Task Metrics/Disk Bytes Spilled").asLong() > 0)
                .toList();
        if (ending.has("ExitCode")) {
            return new RawSums(team, paidCore, used, paidMemory, "failure", paidCore, paidMemory);
        }
        if (!spilling.isEmpty()) {
            JsonNode stage = events.get("StageCompleted").stream()
                    .map(event -> event.get("Stage Info"))
                    .filter(info -> info.get("Stage ID").equals(spilling.get(0).get("Stage ID")))
                    .findFirst()
                    .orElseThrow();
            long began = spilling.stream()
                    .mapToLong(task -> task.at("/Task Info/Launch Time").asLong())
                    .min()
                    .orElseThrow();
            double share = Math.min(
                    0.5,
                    (double) sum(spilling, "/Task Metrics/Disk Bytes Spilled")
                            / sum(spilling, "/Task Metrics/Shuffle Read Metrics/Local Bytes Read"));
            double lost = share * (stage.get("Completion Time").asLong() - began) / HOUR;
            int cores = events.get("ExecutorAdded")
                    .get(0)
                    .at("/Executor Info/Total Cores")
                    .asInt();
            return new RawSums(
                    team,
                    paidCore,
                    used,
                    paidMemory,
                    "run/spill",
                    lost * (cores + driverCores),
                    lost * (container + driverMemory));
        }
        double idle = used * 3 <= executorCore && executorCore - used >= 1 ? executorCore - used : 0;
        return new RawSums(
                team,
                paidCore,
                used,
                paidMemory,
                idle > 0 ? "run/idle-executors" : "none",
                idle,
                idle / executorCore * executorMemory);
    }

    private static long sum(List<JsonNode> events, String pointer) {
        return events.stream().mapToLong(event -> event.at(pointer).asLong()).sum();
    }

    private static double amount(JsonNode settings, String key) {
        return Double.parseDouble(settings.get(key).asString().replaceAll("\\D", ""));
    }

    private static double withOverhead(double gib) {
        return gib + Math.max(0.375, gib / 10);
    }
}
