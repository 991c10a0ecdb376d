"""Everything that a back end may import, besides the public models in `function.api`. Start reading at `backend.py`."""
