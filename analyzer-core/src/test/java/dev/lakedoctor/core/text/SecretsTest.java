package dev.lakedoctor.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "fs.s3a.secret.key=PLANTED",
                "spark.hadoop.fs.azure.account.key.lake.dfs.core.windows.net PLANTED",
                "--conf spark.ssl.keyPassword=PLANTED --verbose",
                "--db-password PLANTED",
                "{\"api_key\": \"PLANTED with spaces\"}",
                "{\\\"sessionToken\\\":\\\"PLANTED\\\"}",
                "Map(user -> etl, password -> PLANTED, url -> x)",
                ".option(\"password\", \"PLANTED\")",
                "jdbc:postgresql://db:5432/shop?user=etl&password=PLANTED&ssl=true",
                "jdbc:sqlserver://db;user=etl;pwd=PLANTED;encrypt=true",
                "jdbc:oracle:thin:etl/PLANTED@db:1521:shop",
                "s3a://key:PLANTED/more@bucket/path",
                "https://bucket.example/file?X-Amz-Credential=PLANTED&X-Amz-Signature=PLANTED",
                "https://lake.example/c/f?sv=2024&sig=PLANTED%3D",
                "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"etl\" password=\"PLANTED\";",
                "schema.registry.basic.auth.user.info=etl:PLANTED",
                "Authorization: Basic PLANTED",
                "Authorization: Bearer PLANTEDPLANTED",
                "The key AKIAPLANTEDPLANTED12 does not exist",
                "-----BEGIN PRIVATE KEY-----\nPLANTED\n-----END PRIVATE KEY-----",
                "https://hooks.slack.com/services/T0000/B0000/PLANTED",
                "<property><name>fs.s3a.secret.key</name><value>PLANTED</value></property>",
                "(spark.hadoop.fs.s3a.secret.key,PLANTED)"
            })
    void aSecretIsMaskedOnce(String text) {
        String masked = Secrets.mask(text);
        assertThat(masked).doesNotContain("PLANTED").contains(Secrets.MASK);
        assertThat(Secrets.mask(masked)).isEqualTo(masked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hoodie.datasource.write.recordkey.field=token_id",
                "fs.s3a.aws.credentials.provider=com.example.Provider",
                "ExpiredToken: The provided token has expired",
                "at org.apache.hadoop.security.token.Token.renew(Token.java:490)",
                "abfss://container@account.dfs.core.windows.net/orders",
                "spark://CoarseGrainedScheduler@host:7077",
                "recordKey value: \"null\" for field: \"order_id\" cannot be null",
                "JsonParseException: Unrecognized token 'abc': was expecting a value",
                "savepoint/stale@tokens"
            })
    void whatADiagnosisNeedsIsKept(String text) {
        assertThat(Secrets.mask(text)).isEqualTo(text);
    }
}
