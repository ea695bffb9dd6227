"""Run the editor end to end against llama.cpp's own server. `make check-editor` calls this.

The model is tiny, so this checks the plumbing and says nothing of quality. Its publisher offers no
GGUF file, so one is written from the original weights.
"""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import gguf
import numpy as np
import requests
from huggingface_hub import hf_hub_download

from nutgraf.core.chat import ask_model

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
ROOT = Path(__file__).parent.parent


def weights():
    """From the safetensors file, whose bfloat16 is the upper half of a float32."""
    data = Path(hf_hub_download(MODEL, "model.safetensors")).read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    for name, entry in json.loads(data[8:start]).items():
        if name != "__metadata__":
            first, last = (start + offset for offset in entry["data_offsets"])
            halves = np.frombuffer(data[first:last], "<u2")
            yield name, (halves.astype("<u4") << 16).view("<f4").reshape(entry["shape"])


def write_gguf(path):
    config, tokenizer, chat = (
        json.loads(Path(hf_hub_download(MODEL, f"{name}.json")).read_bytes())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    file = gguf.GGUFWriter(path, "llama")
    file.add_context_length(config["max_position_embeddings"])
    file.add_embedding_length(config["hidden_size"])
    file.add_block_count(config["num_hidden_layers"])
    file.add_feed_forward_length(config["intermediate_size"])
    file.add_head_count(heads["q_proj"])
    file.add_head_count_kv(heads["k_proj"])
    file.add_layer_norm_rms_eps(config["rms_norm_eps"])
    file.add_rope_freq_base(config["rope_theta"])

    vocabulary = tokenizer["model"]["vocab"]
    merges = tokenizer["model"]["merges"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    kinds = gguf.TokenType
    file.add_tokenizer_model("gpt2")
    file.add_tokenizer_pre("smollm")
    file.add_token_list(tokens)
    file.add_token_types([kinds.CONTROL if t in special else kinds.NORMAL for t in tokens])
    file.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    file.add_bos_token_id(config["bos_token_id"])
    file.add_eos_token_id(config["eos_token_id"])
    file.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, array in weights():
        if count := heads.get(name.split(".")[-2]):  # the two pair a head's rows differently
            array = array.reshape(count, 2, -1, array.shape[1]).swapaxes(1, 2).reshape(array.shape)
        file.add_tensor(names.get_name(name, (".weight",)), array)
    file.write_header_to_file()
    file.write_kv_data_to_file()
    file.write_tensors_to_file()
    file.close()


def wait_for(server, address):
    while server.poll() is None:
        try:
            if requests.get(f"{address}/health", timeout=5).ok:
                return
        except requests.ConnectionError:
            pass
        time.sleep(0.5)
    sys.exit("llama-server stopped; see its log beside the model")


def ask_directly(address):
    """Whatever the model chooses, the server must take our schema and answer within it."""
    os.environ["OPENAI_BASE_URL"] = f"{address}/v1"
    os.environ["OPENAI_API_KEY"] = "right-key"
    prompt = "Choose one of two.\n[1] The river rose.\n[2] The bridge was closed."
    numbers = json.loads(ask_model("smollm", prompt))["sentences"]
    assert numbers
    assert set(numbers) <= {1, 2}
    print(f"ok  an answer within the schema: {numbers}")


def check(address):
    def run(key, *arguments):
        command = [sys.executable, "-m", "nutgraf", *arguments, "--editor", "smollm"]
        variables = os.environ | {"OPENAI_BASE_URL": f"{address}/v1", "OPENAI_API_KEY": key}
        return subprocess.run(
            [*command, "--format", "json"], env=variables, cwd=ROOT, capture_output=True, text=True
        )

    def is_refusal(message):
        """So small a model often goes round in circles. It must then be called unfit."""
        return "this model cannot do the job" in message

    ask_directly(address)
    for arguments in (
        ("summarize", "data/news/ferry", "--words", "60"),
        ("paper", "data/paper/levees.md", "--cited-by", "data/paper/citing"),
        ("digest", "data/news", "--top", "2"),
    ):
        result = run("right-key", *arguments)
        if result.returncode:
            assert result.returncode == 1, result.stderr
            assert is_refusal(result.stderr), result.stderr
            print(f"ok  {arguments[0]}: {result.stderr.strip()}")
            continue
        record = json.loads(result.stdout)
        summaries = record["stories"] if arguments[0] == "digest" else [record]
        assert summaries
        for summary in summaries:
            editor = summary["recipe"]["editor"]
            failures = [line for line in result.stderr.splitlines() if "without the editor" in line]
            assert editor == "smollm" or failures, result.stderr
            assert all(map(is_refusal, failures)), result.stderr
            assert 0 < summary["words"] <= summary["budget"]
            print(
                f"ok  {arguments[0]}: {summary['words']} of {summary['budget']} words, by {editor}"
            )
    refused = run("wrong-key", "summarize", "data/news/ferry")
    assert refused.returncode == 1
    assert "wrong-key" not in refused.stderr
    print(f"ok  a wrong key: {refused.stderr.strip()}")


if __name__ == "__main__":
    program = sys.argv[1]
    model = ROOT / "build" / "smollm.gguf"
    model.parent.mkdir(exist_ok=True)
    if not model.exists():
        write_gguf(model)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = ["--host", "127.0.0.1", "--port", str(port), "--api-key", "right-key"]
    settings += ["--ctx-size", "4096"]  # as Ollama has on a small machine
    with (
        model.with_suffix(".log").open("w") as log,
        subprocess.Popen([program, "-m", model, *settings], stdout=log, stderr=log) as server,
    ):
        try:
            wait_for(server, f"http://127.0.0.1:{port}")
            check(f"http://127.0.0.1:{port}")
        finally:
            server.terminate()
