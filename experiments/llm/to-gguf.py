"""Writes a SmolLM2 model as GGUF, for a llama.cpp that comes without its own converter. Needs gguf and numpy.

usage: to-gguf.py MODEL_FOLDER OUT.gguf
"""
import json
import pathlib
import sys

import gguf
import numpy as np

folder = pathlib.Path(sys.argv[1])
config, tokenizer, chat = (json.loads((folder / f"{name}.json").read_text()) for name in ("config", "tokenizer", "tokenizer_config"))
heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}

writer = gguf.GGUFWriter(sys.argv[2], "llama")
writer.add_block_count(config["num_hidden_layers"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(heads["q_proj"])
writer.add_head_count_kv(heads["k_proj"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
writer.add_rope_freq_base(config["rope_theta"])

tokens = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
special = {token["content"] for token in tokenizer["added_tokens"]}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in tokenizer["model"]["merges"]])
writer.add_bos_token_id(config["bos_token_id"])
writer.add_eos_token_id(config["eos_token_id"])
writer.add_add_bos_token(False)
writer.add_chat_template(chat["chat_template"])

data = np.memmap(folder / "model.safetensors", mode="r")
start = 8 + int(data[:8].view("<u8")[0])
entries = json.loads(bytes(data[8:start]))
entries.pop("__metadata__", None)
names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
for name, entry in entries.items():
    first, last = entry["data_offsets"]
    bits = data[start + first : start + last].view("<u2").reshape(entry["shape"])
    count = heads.get(name.split(".")[-2])
    if count:  # llama.cpp turns neighbouring columns, where Hugging Face turns the two halves.
        bits = bits.reshape(count, 2, -1, bits.shape[1]).swapaxes(1, 2).reshape(bits.shape)
    target = names.get_name(name, try_suffixes=[".weight"])
    if bits.ndim == 1:
        writer.add_tensor(target, (bits.astype("<u4") << 16).view("<f4"))
    else:
        writer.add_tensor(target, np.ascontiguousarray(bits).view("u1"), raw_dtype=gguf.GGMLQuantizationType.BF16)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
