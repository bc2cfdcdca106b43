import java.io.File;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.minikdc.MiniKdc;

/** A Kerberos server on loopback. Takes a port and a folder, and leaves krb5.conf and the principals' keytab there. */
public final class Kdc {
    public static void main(String[] args) throws Exception {
        Properties settings = MiniKdc.createConf();
        settings.setProperty(MiniKdc.KDC_BIND_ADDRESS, "127.0.0.1");
        settings.setProperty(MiniKdc.KDC_PORT, args[0]);
        MiniKdc kdc = new MiniKdc(settings, new File(args[1]));
        kdc.start();
        kdc.createPrincipal(new File(args[1], "all.keytab"), "hive/localhost", "lakedoctor");
        java.nio.file.Files.copy(kdc.getKrb5conf().toPath(), new File(args[1], "krb5.conf").toPath());
        new CountDownLatch(1).await();
    }
}
