package dev.lakedoctor.table.folder;

import dev.lakedoctor.core.facts.table.layout.Aspect;
import dev.lakedoctor.table.lake.Folders;
import java.io.IOException;
import java.time.Instant;
import dev.lakedoctor.core.evidence.Intake;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import java.util.List;
import dev.lakedoctor.core.facts.table.layout.LiveFiles;
import org.jspecify.annotations.Nullable;
import dev.lakedoctor.core.evidence.Sample;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.TableFormat;
import dev.lakedoctor.core.smallfiles.TableReader;
import dev.lakedoctor.core.facts.table.layout.TargetSize;

/** Reads a plain folder of Parquet, ORC, Avro or text files, or single Parquet files. */
public final class FolderReader implements TableReader {
    private static final TargetSize TARGET = new TargetSize(128L << 20, TargetSize.Basis.DEFAULT, null);
    private static final String NO_COMMITS = "a table format: a plain folder has no commits";

    @Override
    public String accepts() {
        return "a folder of data files, or a Parquet file";
    }

    @Override
    public int order() {
        return 70;
    }

    @Override
    public boolean claimsFolder(Source folder, List<Source> children) throws IOException {
        return new FolderProbe().isOneDataSet(children);
    }

    @Override
    public boolean claimsFile(Source file, Sample sample) {
        return sample.has(0, "PAR1") || sample.has(0, "PARE") || file.fileName().endsWith(".parquet");
    }

    @Override
    public void read(List<Source> claimed, Intake intake, LiveFiles listener) {
        for (Source source : claimed) {
            try {
                LayoutBuilder layout = new LayoutBuilder(listener);
                layout.unseen(Aspect.HISTORY, NO_COMMITS);
                layout.locatedAt(Folders.home(source));
                Instant newest = source.isFolder() ? new FolderScan(source, layout, intake).read() : readFile(source, layout);
                intake.read(source, source.isFolder() ? "folder of data files" : "Parquet file", null);
                intake.add(new Table(
                        source.name(),
                        source.isFolder() ? Folders.tableName(source) : source.name().substring(source.name().lastIndexOf('/') + 1),
                        TableFormat.FOLDER,
                        null,
                        null,
                        Folders.capture(source, intake, newest),
                        layout.build(TARGET),
                        null,
                        null));
            } catch (IOException failure) {
                intake.unreadable(source.name(), failure);
            }
        }
    }

    private static @Nullable Instant readFile(Source file, LayoutBuilder layout) throws IOException {
        layout.live("", file.size(), null);
        layout.unseen(Aspect.LIVE_FILES, "the folder around the file");
        ParquetCheck.verify(file.storage(), file.info(), file.name(), layout);
        return file.modified().orElse(null);
    }
}
