#!/usr/bin/env bash
# Installs the chart with only the released defaults, then upgrades it with newer values. Needs an
# API server, and takes an empty folder.
set -euo pipefail

cp -r helm/treegame "$1/old"
cp src/test/resources/released/chart-defaults.yaml "$1/old/values.yaml"
# KEDA can log in beside jaasKey, because the Secret also has the user and the password.
kubectl create secret generic login --from-literal={line,username,password}=text
helm install old "$1/old" --set kafka.bootstrapServers=kafka:9092,keda.enabled=true \
  --set kafka.sasl.mechanism=PLAIN,kafka.sasl.existingSecret=login,kafka.sasl.jaasKey=line
helm upgrade old helm/treegame --reuse-values --set commonLabels.team=games,serviceAccount.create=true

# With the line alone it could not, and Helm can see that here.
kubectl create secret generic only-line --from-literal=line=text
if refusal=$(helm upgrade old helm/treegame --reuse-values --set kafka.sasl.existingSecret=only-line 2>&1); then
  exit 1
fi
grep -q 'cannot read the line in kafka.sasl.jaasKey' <<<"$refusal"
