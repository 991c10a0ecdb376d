"""Everything that is generated from the models: XRDs, input CRDs, JSON Schemas and reference pages."""
