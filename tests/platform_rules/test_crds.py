"""The providers' own CRDs have every field that the platform's network, its rules and a cloud's pooler add."""

import pytest
from click.testing import CliRunner

from function import manifests
from function.cli.validate import validate
from tests.support import examples, tools
from tests.support.existing import engine_spec
from tests.support.platforms import ENDPOINTS_ONLY, MONITORING, TAGS

GROUPS = dict.fromkeys(("vpcId", "subnetIds", "allowedCIDRs")) | {"subnetGroupName": "a", "securityGroupIds": ["sg-1"]}
INSIGHTS = {"monitoring": {"queryInsights": True}}
POOLER = {"pooler": {"mode": "session", "maxConnections": 40}}
PLUS = {"sizes": {"large": {"instanceClass": "db-perf-optimized-N-2"}}}


@pytest.mark.parametrize(
    ("provider", "backend", "settings", "spec"),
    [
        ("aws", "aws-rds", MONITORING | {"aws": GROUPS}, {}),
        ("aws", "aws-aurora", MONITORING | {"aws": GROUPS}, {}),
        ("azure", "azure", INSIGHTS | ENDPOINTS_ONLY, POOLER),
        ("gcp", "gcp-cloudsql", MONITORING | PLUS, POOLER),
        ("cnpg", "cloudnative-pg", INSIGHTS, {}),
    ],
)
def test_everything_fits_the_crds_in_both_scopes(provider, backend, settings, spec, tmp_path):
    spec = engine_spec("postgres", size="large", readReplicas=1, **spec)
    claims = examples.composition(backend, "claim", TAGS | settings)
    claims["metadata"]["name"] += "-claims"
    objects = [examples.composition(backend, settings=TAGS | settings), claims, examples.xr(backend, spec=spec)]
    objects.append(examples.xr(backend, "claim", spec, namespace="team-b"))
    (tmp_path / "all.yaml").write_text(manifests.dump(objects))

    result = CliRunner().invoke(validate, [str(tmp_path / "all.yaml"), "--crds", str(tools.crd_folder(provider))])

    assert result.exit_code == 0, result.output
    assert "no CRD was given" not in result.output
