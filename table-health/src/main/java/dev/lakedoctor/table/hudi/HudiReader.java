package dev.lakedoctor.table.hudi;

import dev.lakedoctor.core.evidence.Intake;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.hudi.HudiTable;
import dev.lakedoctor.core.facts.table.layout.LiveFiles;
import dev.lakedoctor.core.smallfiles.TableReader;
import dev.lakedoctor.table.hudi.read.TableFolders;
import dev.lakedoctor.table.hudi.read.TableScan;
import java.io.IOException;
import java.util.List;

/** Reads a Hudi table or its .hoodie folder. */
public final class HudiReader implements TableReader {
    @Override
    public String accepts() {
        return "a Hudi table or its .hoodie folder";
    }

    @Override
    public int order() {
        return 10;
    }

    @Override
    public boolean claimsFolder(Source folder, List<Source> children) throws IOException {
        return TableFolders.isMetadata(folder, children) || TableFolders.isTable(folder, children);
    }

    @Override
    public void read(List<Source> claimed, Intake intake, LiveFiles listener) {
        for (Source folder : claimed) {
            boolean partOfAnother = claimed.stream()
                    .anyMatch(
                            other -> other.location().child(TableFolders.HOODIE).equals(folder.location()));
            if (partOfAnother) {
                intake.skipped(folder.name(), "its table was given too");
                continue;
            }
            try {
                Table table = TableScan.read(folder, intake, listener);
                intake.add(table);
                boolean whole = table.hudi() != null && table.hudi().coverage() == HudiTable.Coverage.WHOLE;
                intake.read(folder, "Hudi table", whole ? null : "its metadata only, without data files");
            } catch (IOException failure) {
                intake.unreadable(folder.name(), failure);
            }
        }
    }
}
