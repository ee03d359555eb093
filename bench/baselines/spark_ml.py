"""One Spark for both sides: spark_ml.py FOLDER PORT. It serves Spark Connect on loopback and prints "ready".

For each line of input that names a job, it then runs Spark ML on the Parquet files in FOLDER and prints "done".
"""

import os
import sys

from pyspark.ml.feature import UnivariateFeatureSelector, VectorAssembler
from pyspark.ml.stat import Correlation
from pyspark.sql import SparkSession

folder, port = sys.argv[1:]
os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
spark = (
    SparkSession.builder.master("local[*]")
    .config("spark.driver.memory", "3g")
    .config("spark.ui.enabled", "false")
    .config("spark.plugins", "org.apache.spark.sql.connect.SparkConnectPlugin")
    .config("spark.connect.grpc.binding.address", "127.0.0.1")
    .config("spark.connect.grpc.binding.port", port)
    .getOrCreate()
)


def assembled():
    table = spark.read.parquet(folder)
    return VectorAssembler(inputCols=table.columns[:-1], outputCol="features").transform(table)


def univariate():
    selector = UnivariateFeatureSelector(outputCol="kept", labelCol="y", selectionMode="fdr")
    selector.setFeatureType("continuous").setLabelType("categorical").fit(assembled())


def correlation():
    Correlation.corr(assembled(), "features").collect()


print("ready", flush=True)
for line in sys.stdin:
    {"univariate": univariate, "correlation": correlation}[line.strip()]()
    print("done", flush=True)
