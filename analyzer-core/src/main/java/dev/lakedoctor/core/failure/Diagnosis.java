package dev.lakedoctor.core.failure;

import dev.lakedoctor.core.catalog.Catalog;
import dev.lakedoctor.core.catalog.CatalogEntry;
import dev.lakedoctor.core.catalog.Signature;
import dev.lakedoctor.core.report.Citation;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Retry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The answer as it takes shape: first what the error says alone, then what the other evidence makes of that. */
final class Diagnosis {
    final Scene scene;
    final Map<String, String> values = new HashMap<>();
    final List<String> notes = new ArrayList<>();
    final List<Citation> citations = new ArrayList<>();
    /** Those worked out for this job. They come before the catalog's. */
    final List<Remedy> remedies = new ArrayList<>();

    CatalogEntry entry;
    Confidence confidence;

    @Nullable
    String headline;

    @Nullable
    String rival;

    @Nullable
    String fetch;

    @Nullable
    Retry retry;

    boolean usedSettings;

    Diagnosis(Scene scene) {
        this.scene = scene;
        Optional<Signature> signature = incident().match().map(Match::signature);
        entry = Catalog.entry(incident().id());
        confidence = signature.map(Signature::confidence).orElse(Confidence.POSSIBLE);
        if (scene.inquest().bound().compareTo(confidence) > 0) {
            confidence = scene.inquest().bound();
        }
        headline = signature.map(Signature::headline).orElse(entry.headline());
        rival = signature.map(Signature::rival).orElse(null);
        fetch = signature.map(Signature::fetch).orElse(null);
        retry = signature.map(Signature::retry).orElse(entry.retry());
    }

    Incident incident() {
        return scene.inquest().cause();
    }

    boolean is(String id) {
        return entry.id().equals(id);
    }

    Optional<String> value(String name) {
        return Optional.ofNullable(values.get(name));
    }

    /** Other evidence shows that the error means another cause. */
    void become(String id, Confidence sure, String because) {
        entry = Catalog.entry(id);
        headline = entry.headline();
        retry = entry.retry();
        settle(sure, because);
    }

    /** Other evidence rules out the rival. */
    void settle(Confidence sure, String because) {
        confidence = sure;
        rival = null;
        fetch = null;
        notes.add(because);
    }
}
